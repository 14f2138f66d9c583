// A slider that cools a game along its thermograph. Every corner is one of its stops.

import { field, h, put } from "../common/dom";
import { attempt } from "../common/notice";
import { showView } from "../common/result";
import type { Session } from "../engine/session";
import { plot, type Thermograph } from "./plot";

/** The walls, and each tax with the stops of the game under it. The last taxes lie above the temperature. */
const MEASURE = `g =>
  let walls = dict(thermograph(g)) in
  let corners = walls[Left] ++ walls[Right] in
  let heights = sort(set(t for (t, _) in corners)) in
  let top = last(heights) in
  let ends = heights ++ [if top == 0 then 1 else top + top / 4] in
  let steps(b) = if b > top and top > 0 then 2 else if len(heights) > 2 then 8 else 16 in
  dict([
    ("Left", walls[Left]), ("Right", walls[Right]), ("heights", ends), ("mean", last(walls[Left])[1]),
    ("stops", sort(set(x for (_, x) in corners))), ("temperature", if is_number(g) then () else top),
    ("taxes", [(a + (b - a) * k / steps(b), i + k / steps(b)) for (i, (a, b)) in enumerate(zip(ends, drop(ends, 1))) for k in 0..<steps(b)]
      ++ [(last(ends), len(ends) - 1)])])`;

export async function cooling(session: Session, code: string): Promise<HTMLElement> {
  const thermograph = await session.json<Thermograph>(MEASURE, { code });
  const [{ taxes }, { picture, showLevel }] = [thermograph, plot(thermograph)];
  const [tax, cooled] = [h("span"), h("output")];
  const slider = h("input", {
    type: "range",
    min: 0,
    max: taxes.length - 1,
    value: 0,
    oninput: follow,
  });
  let isBusy = false;

  async function follow(): Promise<void> {
    const step = slider.valueAsNumber;
    const t = { text: taxes[step][0] };
    showLevel(step);
    if (isBusy) return;
    isBusy = true;
    await attempt(cooled, async () => {
      const [amount, game] = await Promise.all([
        session.view("parse", [t]),
        session.view("(g, t) => cool(g, parse(t))", [{ code }, t]),
      ]);
      put(tax, showView(amount), t.text === thermograph.temperature && ", its temperature");
      put(cooled, showView(game));
      slider.ariaValueText = amount.text;
    });
    isBusy = false;
    if (step !== slider.valueAsNumber) await follow();
  }

  await follow();
  return h(
    "div",
    { class: "cooling" },
    picture,
    field("A tax on each move", slider),
    h("p", {}, "Cooled by ", tax, ", it is"),
    cooled,
  );
}
