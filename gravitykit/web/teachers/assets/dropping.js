// Files and folders, dropped anywhere on the page or chosen with its button.

import { $ } from "./elements.js";

const LARGEST_DROP = 500e6; // bytes: it is all held in memory

async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => entry.file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!some.length) return files;
    for (const each of some) files.push(...(await filesOf(each)));
  }
}

const plain = (file) => [{ path: file.name, file }];

async function withinLimit(lists) {
  const files = (await Promise.all(lists)).flat();
  if (!files.length) throw new Error("There are no files in what you dropped.");
  if (files.reduce((sum, { file }) => sum + file.size, 0) > LARGEST_DROP) {
    throw new Error(`That is more than ${LARGEST_DROP / 1e6} MB. Drop it in parts.`);
  }
  return files;
}

/** Call `take` with a promise of [{path, file}] for each drop. */
export function onFiles(take) {
  const hover = (isOver) => $("drop").classList.toggle("over", isOver);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    hover(true);
  });
  addEventListener("dragleave", () => hover(false));
  addEventListener("drop", (event) => {
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    if (!items.length) return;
    event.preventDefault();
    hover(false);
    const read = (item, entry = item.webkitGetAsEntry()) => (entry ? filesOf(entry) : plain(item.getAsFile()));
    take(withinLimit(items.map((item) => read(item))));
  });
  $("choose").onclick = () => $("files").click();
  $("files").onchange = () => {
    if ($("files").files.length) take(withinLimit([...$("files").files].map(plain)));
    $("files").value = ""; // so that the same file can be chosen again
  };
}
