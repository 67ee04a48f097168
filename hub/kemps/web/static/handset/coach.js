// What to do next, for someone who has never played. It knows only what the holder can see.

/** @import { RowView } from "../lib/view.js" */
/** @import { Holder } from "./picture.js" */
import {
  dealerName,
  dealsFrom,
  guestName,
  guestWith,
  hasRow,
  motionText,
  nameOf,
  partnerOf,
  returners,
} from "../lib/view.js";
import { t } from "../lib/words.js";
import { labelOf, markedIn } from "../table/menu.js";
import { HAND_BUTTONS, ROW_BUTTONS } from "./buttons.js";

/**
 * A message's key and values, and the buttons to point at.
 * @typedef {{ message: string, values: Record<string, string>, pointAt: string[] }} Advice
 */

/** @type {(key: string, pointAt?: string[], values?: Record<string, string>) => Advice} */
const say = (key, pointAt = [], values = {}) => ({ message: `coach.${key}`, values, pointAt });

/**
 * `discreet` is for a phone, whose glow the next player can see: a set or a buzz changes nothing,
 * unless its holder is still being taught.
 * `id` is the phone's, and `buzzes` is whether it can vibrate.
 * @param {Holder} holder @returns {Advice}
 */
export function coach({ view, place, panel }, { discreet = false, id = "", buzzes = true } = {}) {
  const own = panel.seat;
  const awaitsBuzz = discreet && view.settings.signals !== "gesture";
  const idle = () => (awaitsBuzz ? say(buzzes ? "phone" : "phone.no_buzz") : say("collect"));
  const urgent = flashed(view, place, own) ?? prompted(view, own);
  if (urgent) return urgent;
  const back = returners(view).find(({ name }) => place || name === guestWith(view, id)?.name);
  if (back?.seat) return say(place ? "let_back" : "back", [], { name: nameOf(view, back.seat) });
  if (!place) return unseated(view, own);
  if (view.pause && view.pause.resume_ms !== null) return say("resuming");
  if (view.pause) return say(discreet ? "paused.phone" : "paused");
  switch (view.scene) {
    case "lobby":
      if (view.countdown) return say("starting");
      if (view.ready.includes(place.seat)) return say("waiting");
      if (!buzzes && view.settings.signals !== "gesture") return say("ready.no_buzz");
      return discreet ? say("ready") : say("lobby", ["ready"]);
    case "duel":
      return say(view.phase === "done" ? "look" : "duel");
    case "hand":
      if (view.halted_by) return say(view.halted_by === place.seat ? "name_team" : "halted");
      return (
        ((!discreet || own.lesson) && secretly(view, place, own)) ||
        (own.lesson?.topic === "give" && taught(own)) ||
        play(view, place, own) ||
        taught(own) ||
        idle()
      );
    case "reveal":
    case "game_over":
    case "podium":
      if (!view.listening) return say("look");
      if (view.ready.includes(place.seat)) return say("waiting");
      if (view.scene === "game_over" && !own.next_seat) return say("sits_out");
      if (view.scene === "game_over" && own.next_seat !== place.seat)
        return say("up_next", ["ready"], { seat: `${own.next_seat}` });
      return say(view.scene, view.scene === "podium" ? [] : ["ready"]);
  }
}

/**
 * Says what the display is showing, or why a press did nothing.
 * @param {api.TableView} view @param {api.Place | undefined} place @param {api.SeatView} own
 */
function flashed(view, place, { flashes }) {
  const flash = flashes.filter(({ type }) => type !== "new_lesson").pop();
  const partner = place ? nameOf(view, partnerOf(view, place.seat)) : "";
  switch (flash?.type) {
    case "partners_hand":
      return say("partners_hand", [], { partner });
    case "suggested":
      return say("suggested", [], { gesture: t(`suggestion.${flash.gesture}`) });
    case "sample_buzz":
      return say("sample_buzz");
    case "denied":
      return ["card_gone", "early", "full"].includes(flash.why) ? say(`denied.${flash.why}`) : null;
    default:
      return null;
  }
}

/** The prompts that are the same in any scene. @param {api.TableView} view @param {api.SeatView} own */
function prompted(view, { prompt, menu, next_seat }) {
  const [marked, chair] = [markedIn(menu), { seat: `${next_seat}` }];
  if (menu && marked && marked.kind !== "motion")
    return say(`menu.${menu.choose}`, [], { item: labelOf(view, marked) });
  switch (prompt.type) {
    case "voting":
      return say(prompt.voted ? "voted" : "voting", [], {
        motion: motionText(view, prompt.motion),
      });
    case "hand_over":
      if (prompt.ready) return say("waiting");
      return say(next_seat ? "hand_over" : "hand_back", [], {
        name: guestName(prompt.to),
        ...chair,
      });
    case "up_next":
      return say("up_next", ["ready"], chair);
    case "deal":
      return say(hasRow(view) && view.waiting_for_go ? "go" : "sweep", ["ready"]);
    default:
      return null;
  }
}

/** @param {api.TableView} view @param {api.SeatView} own */
function unseated(view, { prompt, place_in_line, games_to_wait, wager }) {
  if (wager) return betting(wager);
  if (prompt.type === "placed") return say("placed", [], { place: `${prompt.place}` });
  if (prompt.type === "finished") return say("waiting");
  const inPlay = ["hand", "reveal"].includes(view.scene);
  const seatIsFree =
    view.scene === "lobby" && view.seats.some(({ player }) => !player || player.bot);
  if (prompt.type === "join" && (inPlay || seatIsFree)) return say("sit", ["ready"]);
  if (!place_in_line) return say("queue");
  if (games_to_wait === null && view.cup) return say("in_line.final");
  const when = games_to_wait === null ? "" : games_to_wait === 1 ? ".next" : ".later";
  return say(`in_line${when}`, [], { place: `${place_in_line}`, games: `${games_to_wait}` });
}

/** @param {api.Wager} wager */
function betting({ teams, points }) {
  if (points === null) return say(teams.length > 0 ? "bet" : "bet.placed");
  return say(points > 0 ? "bet.right" : "bet.wrong", [], { points: `${Math.abs(points)}` });
}

/** The hub's lesson for a newcomer. @param {api.SeatView} own */
function taught({ lesson }) {
  if (!lesson || lesson.topic === "signal") return null; // which `secretly` words
  const { topic, slot } = lesson;
  const buttons = topic === "take" ? ROW_BUTTONS : HAND_BUTTONS;
  return say(`lesson.${topic}`, slot !== null ? [buttons[slot]] : topic === "ready" ? [topic] : []);
}

/** Advice that would give a set or a signal away. @param {RowView} view @param {api.Place} place @param {api.SeatView} own */
function secretly(view, { seat }, { hand, slots, signal, gesture }) {
  const partner = nameOf(view, partnerOf(view, seat));
  const hasSet = new Set(hand).size === 1;
  const mayDouble = hasSet && view.allows.double;
  if (signal !== null && mayDouble) return say("double", ["signal", "kemps"], { partner });
  if (signal !== null) return say("buzzed", ["kemps"], { partner });
  if (!hasSet || slots.includes("touched")) return null;
  const winks = view.settings.signals === "gesture" && !gesture;
  return winks ? say("set.wink", [], { partner }) : say("set", ["signal"], { partner });
}

/** @param {RowView} view @param {api.Place} place @param {api.SeatView} own */
function play(view, { seat }, { slots, armed, gesture, may_sweep }) {
  if (view.waiting_for_go)
    return dealsFrom(view, seat)
      ? say("go", ["ready"])
      : say("no_go", [], { name: dealerName(view) });
  if (slots.includes("touched"))
    return say(view.allows.shared_touches ? "give.shared" : "give", HAND_BUTTONS);
  if (armed !== null) return say("armed", ROW_BUTTONS);
  if (view.head_start.length > 0)
    return say(view.head_start.includes(seat) ? "head_start" : "hold_back");
  if (view.waiting?.seats.includes(seat)) return say("waited_for", ["ready"]);
  if (view.phase === "last_call") return say("last_call");
  if (may_sweep) return say("sweep");
  if (gesture) return say("gesture", [], { gesture: t(`suggestion.${gesture}`) });
  return null;
}
