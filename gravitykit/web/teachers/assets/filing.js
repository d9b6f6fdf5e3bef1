// @ts-check
// Where each part of a drop goes. The teacher is asked unless filing.py is sure of them all.

import { agrees, make, offer } from "./elements.js";

/** @typedef {{what: string, doubt: string, to: string, choices: string[][]}} Part */

/** Each workbook's name with the sheet that counts, or undefined if the teacher cancels.
 * @param {[string, string[]][]} workbooks */
export async function sheetsOf(workbooks) {
  if (!workbooks.length) return [];
  const selects = workbooks.map(([, titles]) => {
    const select = make("select", { required: true });
    offer(select, [["", "Choose…"], ...titles.map((title) => [title, title])], "");
    return select;
  });
  const lines = workbooks.map(([name], n) =>
    make("label", { className: "line" }, "In ", make("b", { translate: false }, name), " use ", selects[n])
  );
  const again = make("p", { className: "small" }, "For another class's sheet, drop the workbook again.");
  if (await agrees("Which sheet?", [...lines, again], "Use it")) {
    return workbooks.map(([name], n) => [name, selects[n].value]);
  }
}

/** Each part's class, or undefined if the teacher thinks better of the drop.
 * @param {Part[]} parts */
export async function destinationsOf(parts) {
  if (parts.every(({ to }) => to)) return parts.map(({ to }) => to);
  const selects = parts.map(({ to, choices }) => {
    const select = make("select", { required: true });
    offer(select, [...(to ? [] : [["", "Choose…"]]), ...choices], to);
    return select;
  });
  const lines = parts.flatMap(({ what, doubt }, n) => [
    make("label", { className: "line" }, make("b", { translate: false }, what), " goes to ", selects[n]),
    make("p", { className: "small" }, doubt),
  ]);
  if (await agrees("Where does this belong?", lines, "Put it there")) {
    return selects.map(({ value }) => value);
  }
}
