// What pieces look like, by the nouns that games declare. Left's are solid and Right's hollow, so colour is only a help.

import { type Child, svg } from "../common/dom";
import type { Piece } from "../engine/protocol";
import { caption, disc, stroke } from "./painter";

const TOAD =
  "M-.34,.28Q-.42,-.08 -.02,-.14Q0,-.33 .15,-.3Q.26,-.28 .27,-.16Q.42,-.1 .36,0L.2,.08L.28,.28H.1L.04,.15L0,.28Z";

/** The outline of each, in a cell round the origin, and its eyes. */
const OUTLINES: Record<string, [outline: string, ...eyes: [number, number][]] | undefined> = {
  amazon: ["M-.26,.32L-.36,-.2L-.16,.02L0,-.34L.16,.02L.36,-.2L.26,.32Z"],
  toad: [TOAD, [0.14, -0.17]],
  frog: [TOAD, [0.14, -0.17]],
  elephant: [
    "M-.36,.3V-.04Q-.36,-.26 -.1,-.26H.16Q.38,-.26 .38,0V.26H.3V.04H.16V.3H0V.14H-.18V.3Z",
    [0.22, -0.11],
  ],
  rhino: [
    "M-.36,.28V0Q-.36,-.2 -.12,-.2H.08L.24,-.06L.36,-.26L.38,.12H.14V.28H-.02V.14H-.18V.28Z",
    [0.15, 0],
  ],
  fox: ["M0,.34L-.34,0L-.3,-.34L-.1,-.16H.1L.3,-.34L.34,0Z", [-0.12, 0.02], [0.12, 0.02]],
  goose: [
    "M-.38,.02L.04,.04V-.22Q.06,-.36 .2,-.32L.38,-.22L.22,-.16Q.4,.32 0,.32Q-.3,.32 -.38,.02Z",
    [0.15, -0.23],
  ],
  jumper: ["M-.34,.3H.34L0,-.32Z"],
  slipper: ["M-.34,.3H.34L.2,.02H-.2Z"],
  domino: ["M-.15,-.38H.15V.38H-.15Z"],
};
const FACING_LEFT = ["frog", "rhino"];
/** These are the cell itself, and nothing stands on it. */
export const GROUNDS = ["empty", "wall", "gap", "chocolate"];

const sideOf = ({ owner }: Piece): string => owner?.toLowerCase() ?? "green";

export const nameOf = (letter: string, piece?: Piece): string =>
  piece ? `${piece.owner ? `${piece.owner}'s ` : ""}${piece.noun}` : letter;

/** A piece at the origin. A noun that has no picture is a disc with its initial. */
export function drawPiece(letter: string, piece?: Piece): Child {
  if (!piece) return caption([0, 0], letter.toUpperCase());
  const [{ noun }, side] = [piece, sideOf(piece)];
  const initial = noun[0].toUpperCase();
  if (GROUNDS.includes(noun)) return null;
  if (noun === "arrow")
    return svg("path", {
      d: "M-.22,.22L.22,-.22M.02,-.22H.22V-.02M-.22,.08H-.08V.22",
      class: "shaft",
    });
  if (noun === "edge") return stroke("M-.42,0H.42", side);
  if (noun === "heads" || noun === "tails")
    return [disc([0, 0], 0.36, noun), caption([0, 0], initial, `on-${noun}`)];
  if (noun === "stone") return disc([0, 0], 0.33, piece.owner ? side : "counter");
  const [d, ...eyes] = OUTLINES[noun] ?? [];
  if (!d) return [disc([0, 0], 0.35, side), caption([0, 0], initial, `small on-${side}`)];
  return svg(
    "g",
    { transform: FACING_LEFT.includes(noun) && "scale(-1,1)" },
    svg("path", { d, class: `piece ${side}` }),
    eyes.map((at) => disc(at, 0.035, `eye on-${side}`)),
  );
}
