// @ts-check
// The arcade's folder: a wall of games, which works from a disk or from any web host.
//
// A game is stored as text inside a script, and never as a page. So the only way to play it is in the
// wall's sandboxed frame, where it cannot reach the wall, or anything else on the same host.

/** @typedef {{title: string, maker: string, picture: string}} Card what the wall shows of a game */

const STYLE = `
body { margin: 0; background: #0b1030; color: #f2f8ff; font: 17px/1.4 system-ui, sans-serif; color-scheme: dark; }
h1 { margin: 1.5rem; color: #ffcf4a; text-align: center; }
main { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 1.2rem; margin: 1.5rem; }
button { border: 1px solid #8fa0cf; border-radius: 12px; background: #141a42; color: inherit; font: inherit; cursor: pointer; }
button:is(:hover, :focus-visible) { outline: 3px solid #ffcf4a; }
main button { display: flex; flex-direction: column; align-items: stretch; padding: 0 0 0.6rem; overflow: hidden; overflow-wrap: anywhere; }
main :is(img, i) { width: 100%; aspect-ratio: 16 / 9; margin-bottom: 0.6rem; }
main i { display: grid; place-items: center; background: linear-gradient(#141a42, hsl(var(--hue) 55% 42%)); font: 3rem system-ui; }
dialog { width: 100vw; max-width: none; height: 100dvh; max-height: none; padding: 0; border: 0; background: #070a20; color: inherit; }
dialog[open] { display: flex; flex-direction: column; }
dialog form { padding: 4px; }
dialog button { margin-right: 1rem; padding: 0.3em 1em; }
iframe { flex: 1; border: 0; }`;

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** The wall's own script. It is copied into index.html as text, so it can use nothing else from here. */
function runWall() {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog"));
  const status = /** @type {HTMLElement} */ (dialog.querySelector("[role=status]"));
  let wanted = 0;
  /** A game's script calls this. @param {number} number @param {string} page */
  function playGame(number, page) {
    if (number !== wanted) return;
    wanted = 0;
    const frame = document.createElement("iframe");
    frame.setAttribute("sandbox", "allow-scripts");
    Object.assign(frame, { title: "The game", allow: "fullscreen *; gamepad *; autoplay *", srcdoc: page });
    status.textContent = "";
    dialog.append(frame);
    frame.focus();
  }
  Object.assign(window, { playGame });
  document.querySelectorAll("main button").forEach((card, place) =>
    card.addEventListener("click", () => {
      wanted = place + 1;
      status.textContent = "Loading…";
      dialog.showModal();
      const script = Object.assign(document.createElement("script"), { src: `games/${wanted}.js` });
      script.onload = () => script.remove();
      script.onerror =
        () => (status.textContent = "This game is missing. Unzip the whole arcade folder first.");
      document.head.append(script);
    })
  );
  dialog.addEventListener("close", () => {
    wanted = 0;
    dialog.querySelector("iframe")?.remove(); // which ends its Python, and its music
  });
}

/** The text of index.html. @param {Card[]} cards */
export function wall(cards) {
  const buttons = cards.map(({ title, maker, picture }, place) => {
    const plain = `<i aria-hidden="true" style="--hue: ${place * 67}">▶</i>`;
    const image = picture ? `<img alt="" src="${escaped(picture)}">` : plain;
    return `<button>${image}<b>${escaped(title)}</b>${escaped(maker)}</button>`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>Our arcade</title>
<link rel="icon" href="data:,">
<style>${STYLE}</style>
<h1>Our arcade</h1>
<main>
${buttons.join("\n")}
</main>
<dialog aria-label="Playing">
<form method="dialog"><button>← All the games</button><span role="status"></span></form>
</dialog>
<script type="module">(${runWall})();</script>
</html>
`;
}

/**
 * The text of games/NUMBER.js. The page's own heading becomes the wall's title, since it may be a name.
 * @param {number} number @param {string} title @param {string} page
 */
export function gameScript(number, title, page) {
  const retitled = (/** @type {string} */ _, /** @type {string} */ tag) => tag + escaped(title);
  const shown = page // Only at the start of a line, since its scripts mention these tags too.
    .replace(/<meta property="og:[^>]*>/g, "")
    .replace(/^(<title>)[^<]*/m, retitled)
    .replace(/^( *<h1[^>]*>)[^<]*/m, retitled);
  return `\ufeffplayGame(${number}, ${JSON.stringify(shown)});\n`; // The mark says UTF-8, whatever a host says.
}
