// The page round a shared game: the loading bar, the choice of level and the best time.
// The game's own script, with mountGame, is joined on in front of this file.

// A menu of the levels, for a game that has several. Only a run from the first makes a best time.
function offerLevels(menu, game, send) {
  game.addEventListener("gravitykit-level", ({ detail: { number, count, name } }) => {
    while (menu.length < count) menu.add(new Option(`Level ${menu.length + 1}`));
    if (name) menu.options[number].text = `${number + 1}. ${name}`;
    menu.selectedIndex = number;
    menu.hidden = count < 2;
  });
  menu.addEventListener("change", () => send({ type: "level", number: menu.selectedIndex }));
}

function runSharedPage() {
  const element = (id) => document.getElementById(id);
  const { worker: workerScript, identity, ...parcel } = JSON.parse(element("data").textContent);
  element("data").remove();
  if (typeof parcel.python === "string") parcel.python = new URL(parcel.python, document.baseURI).href;

  // The course's own site hands over a student's id and files. From any other, frameElement is null.
  const handed = window.frameElement?.gravitykit ?? {};
  parcel.files = handed.files ?? {};

  // Some hosts, and private windows, give a page no storage. Then a best time lasts for one visit.
  const storageKey = `gravitykit-shared-${identity}${handed.player ? `-${handed.player}` : ""}`;
  let best = Infinity;
  function showBest(seconds, fair) {
    const isBest = fair && seconds < best;
    if (isBest) best = seconds;
    const parts = [];
    if (seconds && !isBest) parts.push(`Time ${seconds.toFixed(2)} s`);
    if (best < Infinity) parts.push(`${isBest ? "New best" : "Best"} ${best.toFixed(2)} s`);
    element("best").textContent = parts.join(" · ");
    try {
      if (isBest) localStorage.setItem(storageKey, best);
    } catch {}
  }
  function loadBest() {
    try {
      best = Math.min(best, Number(localStorage.getItem(storageKey)) || Infinity);
    } catch {}
  }
  loadBest();
  showBest();
  element("game").addEventListener("gravitykit-finished", ({ detail }) => {
    loadBest(); // Another tab may have done better since.
    showBest(detail.seconds, detail.fair);
  });

  function stop(text) {
    element("loading").hidden = false;
    element("loading").className = "stopped";
    element("status").textContent = text;
    worker.terminate();
  }

  // A worker made from a blob has the page's origin, so it may fetch Python from the page's own host.
  // A page opened from a file has no origin, and a browser runs its worker only from a data: address.
  const script = Uint8Array.from(atob(workerScript), (letter) => letter.charCodeAt(0));
  const address = origin === "null" || location.protocol === "file:"
    ? `data:text/javascript;base64,${workerScript}`
    : URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  const send = (message) => worker.postMessage(JSON.stringify(message));
  let receive;
  worker.onerror = (event) => stop(`This browser could not run the game. Try a newer one.\n${event.message ?? ""}`);
  worker.onmessage = ({ data }) => {
    if (data.game) {
      const message = JSON.parse(data.game);
      receive(message, data.buffers);
      if (message.facts?.error) element("loading").hidden = true; // There may never be a picture.
    } else if (data.progress) {
      element("progress").value = Math.max(element("progress").value, data.progress);
      element("status").textContent = data.text;
    } else if (data.ready) {
      receive = mountGame(element("game"), { send, alone: true });
    } else if (data.noPython) {
      const advice = typeof parcel.python === "string"
        ? `It comes from ${new URL(parcel.python).host}, so check that you are online, and reload.`
        : "Try a newer browser.";
      stop(`Python did not load. ${advice}\n\n${data.noPython.slice(0, 300)}`);
    } else {
      stop(`The game stopped as it was starting. Show this to whoever made it:\n\n${data.problem}`);
    }
  };
  worker.postMessage(parcel);
  element("game").addEventListener("gravitykit-painted", () => (element("loading").hidden = true));
  offerLevels(element("levels"), element("game"), send);
}

runSharedPage();
