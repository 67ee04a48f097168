// Messages from the hub, for tests to vary. The type check holds them to kemps.api.

import { DARK } from "#static/handset/picture.js";

const NAMES = ["Ada", "Bo", "Cy", "Di"];

/** @type {Omit<api.ViewIn<"duel">, keyof api.DuelView>} */
const TABLE = {
  version: 1,
  pairing: [],
  cup: null,
  settings: {
    rules: "classic",
    players: 4,
    signals: "hidden",
    opening: "fourth_card",
    one_at_a_time: false,
    double: false,
    bots: "regular",
    tutorial: false,
    language: "en",
    screen_lag_ms: 40,
    sweep_seconds: 8,
    reveal_seconds: 12,
    rotation: "stay",
  },
  allows: {
    double: false,
    always_double: false,
    pass_and_show: false,
    shared_touches: false,
    dealer_sweeps: true,
    stop_is_counter: false,
  },
  letters_win: false,
  seats: NAMES.map((name, n) => ({
    seat: n + 1,
    team: "AB"[n % 2],
    took: [],
    player: {
      id: name,
      name,
      bot: null,
      link: "ble",
      present: true,
      battery: 90,
      battery_low: false,
      awaited: false,
      guest: n,
      pace: "normal",
      own_phone: false,
      face: n,
    },
  })),
  spares: [],
  guests: NAMES.map((name, id) => ({
    id,
    name,
    pace: "normal",
    handset: name,
    face: id,
    skips: false,
  })),
  line: [],
  standings: [],
  regulars: [],
  introductions: [],
  menus: [],
  guest_dealer: null,
  waiting: null,
  dealer: 4,
  hand: 1,
  letters: { A: 0, B: 0 },
  countdown: null,
  pause: null,
  notices: {},
  notice_parts: {},
  events: [],
};

/** @type {api.ViewIn<"lobby">} */
export const LOBBY = {
  ...TABLE,
  scene: "lobby",
  menu: [],
  cursor: "rules",
  ready: [],
  page: "ways",
  ways: [],
  cup_minutes: [],
  way: null,
  actions: [],
  offer: null,
};

/** @type {api.ViewIn<"hand">} */
export const HAND = {
  ...TABLE,
  scene: "hand",
  phase: "open",
  row: ["7H", "QS", "KD", "TC"].map((card) => ({
    card,
    touched_by: [],
    passed_to: null,
    kept_for: null,
  })),
  stock: 32,
  ready: [],
  waiting_for_go: false,
  halted_by: null,
  head_start: [],
  standing: [],
};

/** Cy calls KEMPS on Ada's queens. @type {api.ViewIn<"reveal">} */
export const REVEAL = {
  ...TABLE,
  scene: "reveal",
  letters: { A: 0, B: 1 },
  ready: [],
  listening: true,
  decided: false,
  cast: NAMES.map((name, guest) => ({ name, bot: null, guest, face: guest })),
  story: {
    hand: 1,
    ending: "call",
    call: "kemps",
    caller: 3,
    target: null,
    right: true,
    changes: { B: 1 },
    letters_before: { A: 0, B: 0 },
    letters: { A: 0, B: 1 },
    names: NAMES,
    bots: NAMES.map(() => null),
    hands: ["QH QD QC QS", "9H TH JH 2H", "3D 4D 5D 6D", "9D TD JD 2D"].map((hand) =>
      hand.split(" "),
    ),
    has_set: [true, false, false, false],
    ms: 9000,
    sets: [{ seat: 1, rank: "Q", from_ms: 5800, to_ms: 9000 }],
    signals: [],
    races: [],
    late_presses: 0,
    dealt: [],
    swaps: [],
    giveaways: [],
    near_misses: [],
    bets: [],
  },
};

/** @type {api.SeatView} */
export const SEAT = {
  ...DARK.seat,
  prompt: { type: "play" },
  in_hand: true,
  hand: "88K3",
  slots: ["plain", "plain", "plain", "plain"],
};

/** @type {api.PhoneWelcome} */
export const WELCOME = {
  type: "welcome",
  id: "phone-1",
  patterns: [[450], [160, 160, 160], [110, 150, 110, 150, 110], [700]],
  silent: 3,
};

/** @type {api.FaceMessage} */
export const FACE = {
  type: "face",
  serial: 0,
  ack: 0,
  flags: ["in_hand"],
  beat_ms: 20,
  text: "88K3",
  leds: ["off", "off", "off", "off"],
  buzz: 0,
  seat: SEAT,
};
