// @ts-check
// The tracker's widget: what each control does. controls.js shows them, and ../tracker.py is the other end.

import { FIELDS, showControls, TOOLS } from "./controls.js";
import { COLOURS } from "./drawing.js";
import { learnBall, stillsOf } from "./follower.js";
import { Handling } from "./handling.js";
import { blankMarks, chosenMarks, nextTool, POINTS_NEEDED, withMark, withoutMark } from "./marking.js";
import { Recorder } from "./recorder.js";
import { askKernel, download, knownFile } from "./shelf.js";
import { saveStrobe } from "./strobe.js";
import { filmPanel, Viewer } from "./viewer.js";

/** @typedef {import("./marking.js").Marks} Marks */
/** @typedef {import("./ball.js").Point} Point */

class Desk {
  /** @type {import("./marking.js").Tool} */
  tool;
  /** @type {Marks[]} */
  #past = [];
  /** @type {import("./follower.js").Follower | undefined} */
  #follower;
  /** @type {{of: string, stills: import("./ball.js").Patch[]} | undefined} */
  #background;
  /** @type {Recorder | undefined} */
  #recorder;
  /** @type {File | undefined} */
  #recording;
  /** @type {import("./controls.js").Situation["busy"]} */
  #busy = "";
  #news = ""; // what has just happened, which is said in place of what to do next
  /** The latest change, until Python has worked it out and saved it. @type {Promise<unknown> | undefined} */
  #unanswered;
  #model;
  #signal;

  /** @param {import("../../live/page/element.js").View} view */
  constructor(view) {
    const { model, signal } = view;
    this.#model = model;
    this.#signal = signal;
    /** @type {Marks} */
    this.marks = model.get("_marks");
    this.tool = nextTool(this.marks);
    /** @type {Viewer} */
    const viewer = this.viewer = new Viewer(
      filmPanel(view, (event) => this.#press(event)),
      () => this.marks,
      signal,
    );
    this.handling = new Handling(this);
    viewer.decorate = (overlay) => this.#decorate(overlay);
    viewer.onFrame = () => {
      if (!this.#busy) this.#news = "";
      this.handling.startAtMark();
      this.#show();
    };
    this.#connect();
    model.on("change:_facts", () => this.#show());
    signal.addEventListener("abort", () => (this.#recorder?.close(), this.#busy &&= "stopping"));
    this.#open(model.get("_offered").name ?? this.marks.film, knownFile(model));
  }

  get canMark() {
    return Boolean(this.viewer.film && !this.#busy && !this.#recorder);
  }

  get #markHere() {
    return this.marks.ball.find(({ frame }) => frame === this.viewer.frame);
  }

  #connect() {
    const { viewer } = this;
    viewer.connect({
      record: () => this.#record(),
      cancel: () => this.#closeCamera(),
      keep: () => this.#recording && download(this.#recording, this.#recording.name),
      first: () =>
        this.#chooseFrames(viewer.frame, viewer.frame < this.marks.last ? this.marks.last : Infinity),
      last: () => this.#chooseFrames(viewer.frame > this.marks.first ? this.marks.first : 0, viewer.frame),
      follow: () => this.#busy ? (this.#busy = "stopping") : this.#markHere && this.#follow(this.#markHere),
      remove: () => this.change(withoutMark(this.marks, viewer.frame)),
      undo: () => this.#keep(this.#past.pop() ?? this.marks),
      again: () => this.#startAgain(),
      strobe: () => this.#strobe(),
    }, (file) => this.#open(file.name, file));
    for (const tool of TOOLS) {
      viewer.part(`[data-tool=${tool}]`).onclick = () => {
        if (!this.canMark) return;
        if (tool !== "ball" && this.marks[tool].length) this.change({ ...this.marks, [tool]: [] });
        [this.tool, this.#news] = [tool, ""];
        viewer.canvas.focus({ preventScroll: true });
        this.#show();
      };
    }
    for (const name of FIELDS) {
      const field = viewer.part(`[name=${name}]`);
      field.onchange = () => {
        const isUsable = name === "camera" || (field.valueAsNumber >= 1e-3 && field.valueAsNumber <= 1e4);
        if (isUsable) return this.change({ ...this.marks, [name]: field.valueAsNumber ?? field.value });
        field.value = this.marks[name] || "";
        this.#tell("Type a number from 0.001 to 10,000.");
      };
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { viewer } = this, isCommand = event.ctrlKey || event.metaKey;
    const name = isCommand
      ? event.key === "z" && "undo"
      : ["Delete", "Backspace"].includes(event.key) && "remove";
    if (name && !(event.target instanceof HTMLInputElement)) {
      return viewer.part(`[data-do=${name}]`).click(), true;
    }
    return !isCommand && (viewer.press(event) || this.handling.press(event));
  }

  /** @param {string} name @param {Promise<File | undefined> | File} file */
  async #open(name, file) {
    const { viewer } = this;
    this.#busy = "opening";
    this.#show();
    const { film, problem } = await viewer.open(name, file);
    if (this.#signal.aborted) return film?.close();
    if (film && film.fingerprint !== this.marks.fingerprint) {
      const [{ marks }] = await askKernel(this.#model, { type: "opened", marks: blankMarks(film) });
      [this.marks, this.#past, this.#follower] = [marks, [], undefined];
    }
    // The file counts time from its first mark, and new marks will be on the film's own clock.
    const ball = this.marks.ball.map((mark) => ({ ...mark, time: film?.times[mark.frame] ?? mark.time }));
    this.marks = { ...this.marks, ball };
    this.tool = nextTool(this.marks);
    await viewer.show(film ?? viewer.film, this.marks.first);
    this.#busy = "";
    this.#tell(problem);
  }

  /** The one button turns the camera on, then starts recording, and then stops. */
  async #record() {
    if (this.#recorder?.isRecording) return this.#recorder.stop();
    if (this.#recorder) {
      const recorder = this.#recorder, coming = recorder.record();
      this.#show();
      const file = await coming;
      if (recorder !== this.#recorder) return;
      this.#closeCamera();
      return this.#open(file.name, this.#recording = file);
    }
    this.#busy = "opening";
    this.#show();
    this.viewer.say("Waiting for the camera…");
    try {
      this.#recorder = await Recorder.open(this.viewer.part(".camera"));
      if (this.#signal.aborted) this.#recorder.close();
      this.#news = "";
    } catch (error) {
      this.#news = /** @type {Error} */ (error).message;
    }
    this.#busy = "";
    this.#show();
  }

  #closeCamera() {
    this.#recorder?.close();
    this.#recorder = undefined;
    this.#show();
  }

  /** Make a change that can be undone. @param {Marks} marks */
  change(marks) {
    this.#past.push(this.marks);
    this.#keep(marks);
  }

  /** @param {Marks} marks */
  #keep(marks) {
    this.marks = marks;
    this.tool = nextTool(marks);
    if (!marks.ball.length) this.#follower = undefined;
    const asked = this.#unanswered = askKernel(this.#model, { type: "marks", marks });
    asked.then(() => {
      if (this.#unanswered === asked) this.#unanswered = undefined;
      this.#show();
    });
    this.#tell("");
  }

  /** @param {number} first @param {number} last */
  #chooseFrames(first, last) {
    const end = (this.viewer.film?.times.length ?? this.marks.last + 1) - 1;
    this.change({ ...this.marks, first, last: Math.min(last, end) });
    // The ball is clicked in the first frame.
    if (!chosenMarks(this.marks).length) this.viewer.stepTo(first);
  }

  #startAgain() {
    const { film } = this.viewer;
    if (film) this.change({ ...blankMarks(film), slowed: this.marks.slowed });
    this.viewer.stepTo(0);
  }

  async #strobe() {
    this.#busy = "strobe";
    this.#show();
    const news = await saveStrobe(this.viewer, chosenMarks(this.marks), this.#facts.caption);
    this.#busy = "";
    this.#tell(news);
  }

  /** @param {Point} point */
  place(point) {
    const { tool, marks, viewer } = this, { frame } = viewer;
    if (tool !== "ball") {
      this.change({ ...marks, [tool]: [...marks[tool], point].slice(-POINTS_NEEDED[tool]) });
      if (this.tool !== tool && !marks.length) viewer.part("[name=length]").focus({ preventScroll: true });
      return;
    }
    const mark = { ...point, frame, time: viewer.film?.times[frame] ?? 0, byHand: true };
    // A click corrects a mark or fills a gap. Past the last mark, it starts the following.
    if (chosenMarks(marks).some((other) => other.frame >= frame)) this.change(withMark(marks, mark));
    else this.#follow(mark);
  }

  /** Follow the ball on from a mark in the frame on show. @param {import("./follower.js").Mark} start */
  async #follow(start) {
    const { viewer } = this, { film } = viewer, before = this.marks;
    if (!film) return;
    this.#busy = "following";
    viewer.pause();
    this.handling.letGo();
    this.#tell("Looking at the background…");
    this.marks = withMark(before, start);
    let news;
    try {
      news = await this.#followWith(film, start, !chosenMarks(before).length);
    } catch (error) {
      news = `It cannot go on. ${/** @type {Error} */ (error).message}`;
    }
    this.#past.push(before);
    this.#busy = "";
    this.#keep(this.marks);
    this.#tell(news);
  }

  /** It gives what to tell the student.
   * @param {import("./film.js").Film} film @param {import("./follower.js").Mark} start @param {boolean} isFirst */
  async #followWith(film, start, isFirst) {
    const { viewer } = this, { first, last } = this.marks;
    if (this.#follower && !isFirst) this.#follower.believe(start);
    else {
      const of = `${film.fingerprint} ${first} ${last}`;
      if (this.#background?.of !== of) this.#background = { of, stills: await stillsOf(film, first, last) };
      await film.goTo(start.frame);
      const learnt = learnBall(film, this.#background.stills, start);
      this.#follower = learnt?.follower;
      if (learnt && isFirst) this.marks = withMark(this.marks, { ...start, ...learnt.centre, byHand: false });
    }
    if (!this.#follower) {
      await viewer.goTo(start.frame + 1);
      return "Nothing there stands out and moves, so your click is the mark. Click the ball in this frame too, or Undo.";
    }
    const marks = chosenMarks(this.marks), earlier = marks.filter(({ frame }) => frame <= start.frame);
    let leftOut = 0;
    for await (
      const { frame, mark, doubt } of this.#follower.follow(
        earlier,
        last,
        marks.filter((it) => it.byHand),
      )
    ) {
      this.marks = mark ? withMark(this.marks, mark) : withoutMark(this.marks, frame);
      this.#news = "Following the ball…";
      viewer.arrive(frame);
      // If it got nowhere, it may have learnt the ball wrongly. The next click teaches it afresh.
      if (doubt && frame <= start.frame + 2) this.#follower = undefined;
      if (doubt) {
        return `It stopped at frame ${
          frame + 1
        }: ${doubt}. Click the ball to go on, or use the marks so far.`;
      }
      if (this.#busy === "stopping") return "Stopped. Follow on goes on from here.";
      if (!mark) leftOut += 1;
    }
    const skipped = leftOut ? ` Repeated or unclear frames left out: ${leftOut}.` : "";
    return `It has followed the ball to the last frame.${skipped} To correct a mark, go to its frame and click.`;
  }

  /** @param {import("./drawing.js").Overlay} overlay */
  #decorate(overlay) {
    const { preview, cross } = this.handling;
    overlay.scale(preview);
    for (const mark of chosenMarks(preview)) {
      const colour = mark.byHand ? COLOURS.hand : COLOURS.ball;
      overlay.dot(mark, colour);
      if (mark.frame === this.viewer.frame) overlay.ring(mark, colour, 12);
    }
    if (cross && this.viewer.lens) overlay.cross(cross, "white");
  }

  /** @param {string} news */
  #tell(news) {
    this.#news = news;
    this.#show();
    this.viewer.draw();
  }

  /** What the marks come to. Python's last answer is not shown beside marks that have changed since. */
  get #facts() {
    return this.#unanswered ? undefined : this.#model.get("_facts");
  }

  #show() {
    const { viewer, marks, tool, canMark } = this;
    showControls(viewer, {
      marks,
      tool,
      canMark,
      busy: this.#busy,
      news: this.#news,
      facts: this.#facts,
      recorder: this.#recorder,
      isRecorded: Boolean(this.#recording && this.#recording === viewer.film?.file),
      hasMarkHere: Boolean(this.#markHere),
      canChoose: !this.#model.get("_offered").name,
      canUndo: this.#past.length > 0,
    });
  }
}

/** @param {import("../../live/page/element.js").View} view */
function render(view) {
  new Desk(view);
}

export default { render };
