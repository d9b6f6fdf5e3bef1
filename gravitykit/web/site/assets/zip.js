// Zip files. The browser's own gzip does the work: a gzip file is a 10-byte header, then the
// same squeezed bytes that a zip holds, then the same checksum and length.

const [ENTRY, LISTING, END] = [0x04034b50, 0x02014b50, 0x06054b50];
const [STORED, DEFLATED, UTF8] = [0, 8, 0x800];
const GZIP_HEADER = new Uint8Array([0x1f, 0x8b, DEFLATED, 0, 0, 0, 0, 0, 0, 0]);

const short = (number) => [number & 255, (number >>> 8) & 255];
const long = (number) => [...short(number), ...short(number >>> 16)];

async function through(stream, parts) {
  return new Uint8Array(await new Response(new Blob(parts).stream().pipeThrough(stream)).arrayBuffer());
}

/** A Blob that holds these files: [{path, bytes, time}]. */
export async function zip(files) {
  const entries = [];
  const listing = [];
  let offset = 0;
  for (const { path, bytes, time } of files) {
    const gzip = await through(new CompressionStream("gzip"), [bytes]);
    const [data, checksum] = [gzip.subarray(10, -8), gzip.subarray(-8, -4)];
    const name = new TextEncoder().encode(path);
    const about = [
      ...[20, UTF8, DEFLATED].flatMap(short), ...long(dosTime(time)), ...checksum,
      ...[data.length, bytes.length].flatMap(long), ...[name.length, 0].flatMap(short),
    ];
    const header = new Uint8Array([...long(ENTRY), ...about, ...name]);
    entries.push(header, data);
    listing.push(...long(LISTING), ...short(20), ...about, ...Array(10).fill(0));
    listing.push(...long(offset), ...name);
    offset += header.length + data.length;
  }
  const end = [END, 0, files.length * 0x10001, listing.length, offset].flatMap(long);
  return new Blob([...entries, new Uint8Array([...listing, ...end, 0, 0])]);
}

/** The files in a zip: [{path, size, time, read()}]. Throws if it is no zip, or is damaged. */
export function unzip(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const shortAt = (at) => view.getUint16(at, true);
  const longAt = (at) => view.getUint32(at, true);
  let end = bytes.length - 22;
  while (longAt(end) !== END) end--; // A comment may follow it.

  const files = [];
  for (let at = longAt(end + 16); files.length < shortAt(end + 10); ) {
    if (longAt(at) !== LISTING) throw new RangeError("The zip is damaged.");
    const header = longAt(at + 42);
    const start = header + 30 + shortAt(header + 26) + shortAt(header + 28);
    const data = bytes.subarray(start, start + longAt(at + 20));
    const checks = [bytes.subarray(at + 16, at + 20), bytes.subarray(at + 24, at + 28)];
    const inflate = () => through(new DecompressionStream("gzip"), [GZIP_HEADER, data, ...checks]);
    files.push({
      path: new TextDecoder().decode(bytes.subarray(at + 46, at + 46 + shortAt(at + 28))),
      size: longAt(at + 24),
      time: fromDosTime(longAt(at + 12)),
      read: shortAt(at + 10) === STORED ? async () => data : inflate,
    });
    at += 46 + shortAt(at + 28) + shortAt(at + 30) + shortAt(at + 32);
  }
  return files;
}

function dosTime(time) {
  const day = ((time.getFullYear() - 1980) << 9) | ((time.getMonth() + 1) << 5) | time.getDate();
  return (day << 16) | (time.getHours() << 11) | (time.getMinutes() << 5) | (time.getSeconds() >> 1);
}

function fromDosTime(bits) {
  const day = [1980 + (bits >>> 25), ((bits >> 21) & 15) - 1, (bits >> 16) & 31];
  return new Date(...day, (bits >> 11) & 31, (bits >> 5) & 63, (bits & 31) * 2);
}
