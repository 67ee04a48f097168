// Generated from kemps.api by scripts/typescript.py. Do not edit.

// Any script can name these in its JSDoc, as `api.TableView`, without an import.
export as namespace api;

/** The view in one of these scenes. */
export type ViewIn<Scene extends TableView["scene"]> = Extract<TableView, { scene: Scene }>;

export type Settings = {
  readonly rules: string;
  readonly players: number;
  readonly signals: string;
  readonly opening: string;
  readonly one_at_a_time: boolean;
  readonly double: boolean;
  readonly bots: string;
  readonly tutorial: boolean;
  readonly language: string;
  readonly screen_lag_ms: number;
  readonly sweep_seconds: number;
  readonly reveal_seconds: number;
  readonly rotation: string;
};

export type Gesture = "wink" | "nod" | "yawn" | "grin";

export type SitEvent = {
  readonly seat: number;
  readonly type: "sit";
};

export type CalledOffEvent = {
  readonly seat: number | null;
  readonly type: "called_off";
};

export type RuleEvent = {
  readonly seat: number | null;
  readonly setting: string;
  readonly value: string | number | boolean;
  readonly name: string | null;
  readonly type: "rule";
};

export type DealEvent = {
  readonly type: "deal";
};

export type OpenEvent = {
  readonly type: "open";
};

export type EarlyEvent = {
  readonly seat: number;
  readonly type: "early";
};

export type TouchEvent = {
  readonly seat: number;
  readonly slot: number;
  readonly type: "touch";
};

export type LapseEvent = {
  readonly seat: number;
  readonly slot: number;
  readonly type: "lapse";
};

export type SlapEvent = {
  readonly seat: number;
  readonly type: "slap";
};

export type SwapEvent = {
  readonly seat: number;
  readonly slot: number;
  readonly took: string;
  readonly gave: string;
  readonly type: "swap";
};

export type SweepEvent = {
  readonly cards: ReadonlyArray<string>;
  readonly type: "sweep";
};

export type RaceEvent = {
  readonly winner: number;
  readonly loser: number;
  readonly over: string;
  readonly margin_ms: number | null;
  readonly late_ms: number | null;
  readonly type: "race";
};

export type ShowEvent = {
  readonly seat: number;
  readonly type: "show";
};

export type TellEvent = {
  readonly seat: number;
  readonly type: "tell";
};

export type GestureEvent = {
  readonly seat: number;
  readonly gesture: Gesture;
  readonly type: "gesture";
};

export type Event = SitEvent | CalledOffEvent | RuleEvent | DealEvent | OpenEvent | EarlyEvent | TouchEvent | LapseEvent | SlapEvent | SwapEvent | SweepEvent | RaceEvent | ShowEvent | TellEvent | GestureEvent;

export type CupView = {
  readonly minutes: number;
  readonly game: number;
  readonly games: number;
  readonly over: boolean;
  readonly champions: ReadonlyArray<number>;
  readonly runners_up: ReadonlyArray<number>;
};

export type Menu = {
  readonly title: MenuTitle;
  readonly items: ReadonlyArray<Choice>;
  readonly cursor: number | null;
  readonly choose: "h3" | "ready";
  readonly text: string;
};

export type Motion = {
  readonly kind: "resume" | "move_on" | "stand_up" | "table_talk" | "lobby" | "pace" | "who";
  readonly seat: number | null;
  readonly team: string | null;
  readonly name: string | null;
  readonly returning: boolean;
  readonly guest: number | null;
};

export type Naming = {
  readonly name: string;
  readonly spelling: boolean;
  readonly type: "naming";
};

export type Part = {
  readonly template: string;
  readonly values: Readonly<Record<string, string>>;
};

export type LinkName = "ble" | "usb" | "phone" | "virtual";

export type CountdownKind = "start" | "cash" | "sweep" | "last_call" | "name_team" | "reveal" | "duel" | "head_start";

export type Pace = "normal" | "relaxed";

export type LobbyAction = "who" | "add_guest" | "pace" | "leave" | "finish" | "offer";

export type ToldSet = {
  readonly seat: number;
  readonly rank: string;
  readonly from_ms: number;
  readonly to_ms: number;
};

export type ToldSignal = {
  readonly ms: number;
  readonly seat: number;
  readonly real: boolean;
  readonly with_set: boolean;
};

export type ToldRace = {
  readonly ms: number;
  readonly winner: number;
  readonly loser: number;
  readonly over: string;
  readonly margin_ms: number | null;
};

export type ToldSwap = {
  readonly ms: number;
  readonly seat: number;
  readonly took: string;
  readonly gave: string;
  readonly most: number;
  readonly seen: number;
  readonly decoy: boolean;
};

export type Giveaway = {
  readonly ms: number;
  readonly seat: number;
  readonly rank: string;
  readonly seen: number;
};

export type NearMiss = {
  readonly seat: number;
  readonly rank: string;
  readonly where: "row" | "stock" | "swept" | "hand";
  readonly holder: number | null;
};

export type Bettor = {
  readonly guest: number;
  readonly name: string;
  readonly points: number;
};

export type ToldBet = {
  readonly guest: number;
  readonly name: string;
  readonly points: number;
  readonly team: string;
  readonly ms: number;
};

export type Story = {
  readonly hand: number;
  readonly ending: string;
  readonly call: string;
  readonly caller: number | null;
  readonly target: string | null;
  readonly right: boolean;
  readonly changes: Readonly<Record<string, number>>;
  readonly letters_before: Readonly<Record<string, number>>;
  readonly letters: Readonly<Record<string, number>>;
  readonly names: ReadonlyArray<string>;
  readonly bots: ReadonlyArray<string | null>;
  readonly dealt: ReadonlyArray<ReadonlyArray<string>>;
  readonly hands: ReadonlyArray<ReadonlyArray<string>>;
  readonly has_set: ReadonlyArray<boolean>;
  readonly ms: number;
  readonly swaps: ReadonlyArray<ToldSwap>;
  readonly sets: ReadonlyArray<ToldSet>;
  readonly signals: ReadonlyArray<ToldSignal>;
  readonly races: ReadonlyArray<ToldRace>;
  readonly giveaways: ReadonlyArray<Giveaway>;
  readonly near_misses: ReadonlyArray<NearMiss>;
  readonly late_presses: number;
  readonly bets: ReadonlyArray<ToldBet>;
};

export type TeamRank = {
  readonly team: string;
  readonly place: number;
  readonly letters: number;
};

export type GameResult = {
  readonly winners: ReadonlyArray<string>;
  readonly losers: ReadonlyArray<string>;
  readonly table_talk: string | null;
  readonly ranking: ReadonlyArray<TeamRank>;
};

export type Standing = {
  readonly name: string;
  readonly games: number;
  readonly wins: number;
  readonly place: number;
  readonly guest: number | null;
};

export type Regular = {
  readonly name: string;
  readonly face: number;
  readonly pace: Pace;
  readonly games: number;
  readonly wins: number;
};

export type Award = {
  readonly kind: "best_stop" | "closest_race" | "quickest_hand" | "best_reader";
  readonly names: ReadonlyArray<string>;
  readonly ms: number | null;
  readonly guests: ReadonlyArray<number | null>;
  readonly points: number;
};

export type MenuRow = {
  readonly key: string;
  readonly choices: ReadonlyArray<string | number | boolean>;
};

export type Offer = {
  readonly kind: "grow" | "team_up";
  readonly players: number;
};

export type LobbyView = {
  readonly page: "ways" | "rules" | "guests";
  readonly ways: ReadonlyArray<string>;
  readonly cup_minutes: ReadonlyArray<number>;
  readonly way: string | null;
  readonly menu: ReadonlyArray<MenuRow>;
  readonly actions: ReadonlyArray<LobbyAction>;
  readonly cursor: string;
  readonly ready: ReadonlyArray<number>;
  readonly offer: Offer | null;
  readonly scene: "lobby";
};

export type DuelResult = {
  readonly seat: number;
  readonly ms: number;
  readonly margin_ms: number | null;
};

export type DuelView = {
  readonly phase: "wait" | "go" | "done";
  readonly results: ReadonlyArray<DuelResult>;
  readonly false_starts: ReadonlyArray<number>;
  readonly scene: "duel";
};

export type LaidCard = {
  readonly card: string | null;
  readonly touched_by: ReadonlyArray<number>;
  readonly passed_to: number | null;
  readonly kept_for: number | null;
};

export type HandView = {
  readonly phase: string;
  readonly row: ReadonlyArray<LaidCard>;
  readonly stock: number;
  readonly ready: ReadonlyArray<number>;
  readonly waiting_for_go: boolean;
  readonly halted_by: number | null;
  readonly head_start: ReadonlyArray<number>;
  readonly standing: ReadonlyArray<number>;
  readonly scene: "hand";
};

export type Cast = {
  readonly name: string;
  readonly bot: string | null;
  readonly guest: number | null;
  readonly face: number;
};

export type RevealView = {
  readonly story: Story;
  readonly ready: ReadonlyArray<number>;
  readonly listening: boolean;
  readonly decided: boolean;
  readonly cast: ReadonlyArray<Cast>;
  readonly scene: "reveal";
};

export type NextPlayer = {
  readonly seat: number;
  readonly team: string;
  readonly name: string | null;
  readonly ready: boolean;
  readonly guest: number | null;
  readonly face: number;
  readonly from_seat: number | null;
};

export type HandsetMove = {
  readonly handset: string;
  readonly giver: string | null;
  readonly to: string;
};

export type GameOverView = GameResult & {
  readonly story: Story | null;
  readonly ready: ReadonlyArray<number>;
  readonly listening: boolean;
  readonly next: ReadonlyArray<NextPlayer>;
  readonly handovers: ReadonlyArray<HandsetMove>;
  readonly offer: Offer | null;
  readonly cast: ReadonlyArray<Cast>;
  readonly scene: "game_over";
};

export type PodiumView = {
  readonly games: number;
  readonly awards: ReadonlyArray<Award>;
  readonly ready: ReadonlyArray<number>;
  readonly listening: boolean;
  readonly scene: "podium";
};

export type SceneView = LobbyView | DuelView | HandView | RevealView | GameOverView | PodiumView;

export type Status = {
  readonly id: string;
  readonly name: string;
  readonly link: LinkName | null;
  readonly present: boolean;
  readonly battery: number | null;
  readonly battery_low: boolean;
  readonly awaited: boolean;
};

export type Occupant = Omit<Status, "name"> & {
  readonly name: string;
  readonly bot: string | null;
  readonly guest: number | null;
  readonly pace: Pace;
  readonly own_phone: boolean;
  readonly face: number;
};

export type GuestView = {
  readonly id: number;
  readonly name: string;
  readonly pace: Pace;
  readonly handset: string | null;
  readonly face: number;
  readonly skips: boolean;
};

export type OpenMenu = {
  readonly handset: string;
  readonly menu: Menu;
};

export type Introduction = Naming & {
  readonly handset: string;
};

export type Place = {
  readonly seat: number;
  readonly team: string;
  readonly player: Occupant | null;
  readonly took: ReadonlyArray<string>;
};

export type Allowed = {
  readonly double: boolean;
  readonly always_double: boolean;
  readonly pass_and_show: boolean;
  readonly shared_touches: boolean;
  readonly dealer_sweeps: boolean;
  readonly stop_is_counter: boolean;
};

export type Countdown = {
  readonly id: number;
  readonly kind: CountdownKind;
  readonly ms: number;
};

export type Waiting = {
  readonly id: number;
  readonly ms: number;
  readonly seats: ReadonlyArray<number>;
  readonly guests: ReadonlyArray<string>;
};

export type MenuItem = Motion & {
  readonly marked_by: ReadonlyArray<number>;
  readonly votes: ReadonlyArray<number>;
  readonly needed: number;
};

export type PauseView = {
  readonly by_host: boolean;
  readonly missing: ReadonlyArray<number>;
  readonly resume_ms: number | null;
  readonly may_give_away: boolean;
  readonly menu: ReadonlyArray<MenuItem>;
  readonly votes_needed: number;
  readonly reconnecting: boolean;
};

export type TableView = SceneView & {
  readonly settings: Settings;
  readonly allows: Allowed;
  readonly letters_win: boolean;
  readonly seats: ReadonlyArray<Place>;
  readonly spares: ReadonlyArray<Status>;
  readonly guests: ReadonlyArray<GuestView>;
  readonly line: ReadonlyArray<string>;
  readonly standings: ReadonlyArray<Standing>;
  readonly regulars: ReadonlyArray<Regular>;
  readonly introductions: ReadonlyArray<Introduction>;
  readonly menus: ReadonlyArray<OpenMenu>;
  readonly dealer: number | null;
  readonly guest_dealer: string | null;
  readonly hand: number;
  readonly letters: Readonly<Record<string, number>>;
  readonly countdown: Countdown | null;
  readonly waiting: Waiting | null;
  readonly pause: PauseView | null;
  readonly notices: Readonly<Record<string, string>>;
  readonly notice_parts: Readonly<Record<string, ReadonlyArray<Part>>>;
  readonly pairing: ReadonlyArray<string>;
  readonly cup: CupView | null;
  readonly events: ReadonlyArray<Event>;
  readonly version: 1;
};

export type Plain = {
  readonly type: "join" | "wait" | "up_next" | "deal" | "paused" | "play" | "duel" | "false_start";
};

export type InLobby = {
  readonly seat: number;
  readonly team: string;
  readonly ready: boolean;
  readonly type: "lobby";
};

export type Reacted = {
  readonly ms: number;
  readonly quickest: boolean;
  readonly type: "reacted";
};

export type NameTeam = {
  readonly teams: ReadonlyArray<string>;
  readonly type: "name_team";
};

export type Scored = {
  readonly letters: number;
  readonly ready: boolean;
  readonly type: "scored";
};

export type Finished = {
  readonly won: boolean;
  readonly ready: boolean;
  readonly type: "finished";
};

export type HandOver = {
  readonly to: string;
  readonly ready: boolean;
  readonly face: number;
  readonly type: "hand_over";
};

export type Placed = {
  readonly place: number;
  readonly ready: boolean;
  readonly type: "placed";
};

export type Voting = {
  readonly motion: Motion;
  readonly voted: boolean;
  readonly type: "voting";
};

export type Prompt = Plain | InLobby | Reacted | NameTeam | Scored | Finished | HandOver | Placed | Naming | Voting;

export type Denied = {
  readonly why: "void" | "late" | "full" | "holds_set" | "early" | "card_gone" | "unused";
  readonly type: "denied";
};

export type Missed = {
  readonly slot: number;
  readonly beaten: boolean;
  readonly by: string | null;
  readonly margin_ms: number | null;
  readonly type: "missed";
};

export type PartnersHand = {
  readonly ranks: string;
  readonly type: "partners_hand";
};

export type TeamGesture = {
  readonly gesture: Gesture;
  readonly type: "team_gesture";
};

export type Suggested = {
  readonly gesture: string;
  readonly type: "suggested";
};

export type TeamPattern = {
  readonly pattern: number;
  readonly type: "team_pattern";
};

export type Queued = {
  readonly place: number;
  readonly type: "queued";
};

export type RuleChanged = {
  readonly by: string | null;
  readonly setting: string;
  readonly value: string | number | boolean;
  readonly type: "rule_changed";
};

export type SampleBuzz = {
  readonly pattern: number;
  readonly type: "sample_buzz";
};

export type Topic = "take" | "give" | "ready" | "signal" | "kemps" | "stop" | "pass" | "show" | "double";

export type NewLesson = {
  readonly topic: Topic;
  readonly type: "new_lesson";
};

export type Flash = Queued | Denied | Missed | PartnersHand | TeamGesture | Suggested | TeamPattern | RuleChanged | SampleBuzz | NewLesson;

export type ChoiceKind = "setting" | "value" | "motion" | "duel" | "finish" | "grow" | "team_up" | "add_guest" | "admit" | "pace" | "take_over" | "skip" | "go_home" | "who" | "guest" | "new_name" | "rename" | "not_me" | "letter" | "erase" | "alphabet" | "done";

export type MenuTitle = "lobby" | "pause" | "me" | "setting" | "confirm" | "who" | "add_guest" | "spell";

export type Choice = {
  readonly id: string;
  readonly kind: ChoiceKind;
  readonly key: string | null;
  readonly name: string | null;
  readonly face: number | null;
  readonly setting: string | null;
  readonly value: string | number | boolean | null;
  readonly chosen: boolean;
  readonly motion: Motion | null;
  readonly votes: number;
  readonly needed: number;
};

export type Holder = {
  readonly name: string;
  readonly face: number;
  readonly named: boolean;
};

export type Slot = "touched" | "passed" | "plain";

export type Lesson = {
  readonly topic: Topic;
  readonly slot: number | null;
};

export type Wager = {
  readonly teams: ReadonlyArray<string>;
  readonly points: number | null;
};

export type SeatView = {
  readonly prompt: Prompt;
  readonly in_hand: boolean;
  readonly hand: string | null;
  readonly slots: ReadonlyArray<Slot>;
  readonly flashes: ReadonlyArray<Flash>;
  readonly signal: number | null;
  readonly armed: number | null;
  readonly gesture: Gesture | null;
  readonly may_sweep: boolean;
  readonly place_in_line: number | null;
  readonly games_to_wait: number | null;
  readonly next_seat: number | null;
  readonly holder: Holder | null;
  readonly partner: string | null;
  readonly language: string;
  readonly menu: Menu | null;
  readonly lesson: Lesson | null;
  readonly wager: Wager | null;
  readonly cup: CupView | null;
};

export type Proceed = {
  readonly do: "proceed";
};

export type PausePlay = {
  readonly do: "pause";
};

export type ResumePlay = {
  readonly do: "resume";
};

export type EndGame = {
  readonly do: "lobby";
};

export type UpholdTableTalk = {
  readonly team: string;
  readonly do: "table_talk";
};

export type GiveSeat = {
  readonly seat: number;
  readonly to: string;
  readonly do: "give_seat";
};

export type ChangeSetting = {
  readonly key: string;
  readonly value: unknown;
  readonly do: "set";
};

export type StartDuel = {
  readonly do: "duel";
};

export type MoveSeat = {
  readonly seat: number;
  readonly to: number;
  readonly do: "move";
};

export type AboutSomeone = {
  readonly guest: number | null;
  readonly seat: number | null;
};

export type Unseat = {
  readonly guest?: number | null;
  readonly seat?: number | null;
  readonly do: "unseat";
};

export type ToggleDealer = {
  readonly seat: number;
  readonly do: "dealer";
};

export type Rename = {
  readonly guest?: number | null;
  readonly seat?: number | null;
  readonly name: string;
  readonly do: "rename";
};

export type AddGuest = {
  readonly name: string;
  readonly do: "guest";
};

export type RemoveGuest = {
  readonly name?: string;
  readonly guest?: number | null;
  readonly do: "leave";
};

export type ForgetRegular = {
  readonly name: string;
  readonly do: "forget";
};

export type SetPace = {
  readonly guest?: number | null;
  readonly seat?: number | null;
  readonly value: string;
  readonly do: "pace";
};

export type StandUp = {
  readonly guest?: number | null;
  readonly seat?: number | null;
  readonly do: "stand_up";
};

export type MoveOn = {
  readonly do: "move_on";
};

export type AcceptOffer = {
  readonly do: "accept";
};

export type EndEvening = {
  readonly do: "finish";
};

export type PlanCup = {
  readonly minutes: unknown;
  readonly do: "cup";
};

export type ChooseWay = {
  readonly name: string;
  readonly do: "way";
};

export type AnswerPairing = {
  readonly code: string;
  readonly admit?: boolean;
  readonly do: "pair";
};

export type Command = Proceed | PausePlay | ResumePlay | EndGame | UpholdTableTalk | GiveSeat | ChangeSetting | StartDuel | MoveSeat | Unseat | ToggleDealer | Rename | AddGuest | RemoveGuest | ForgetRegular | SetPace | StandUp | MoveOn | AcceptOffer | EndEvening | PlanCup | ChooseWay | AnswerPairing;

export type Network = {
  readonly address: string;
  readonly adapter: string;
};

export type AboutParty = {
  readonly join: string | null;
  readonly room_code: string | null;
  readonly address: string | null;
  readonly networks: ReadonlyArray<Network>;
  readonly unanswered: boolean;
  readonly showing: "party";
};

export type InvitationChange = {
  readonly token: unknown;
  readonly address?: string | null;
  readonly new_code?: boolean;
};

export type AboutRecord = {
  readonly hands: number;
  readonly showing: "record";
};

export type GameEnding = {
  readonly result: GameResult | null;
  readonly abandoned: boolean;
};

export type RecordedHand = TableView & {
  readonly game: number;
  readonly ending: GameEnding | null;
};

export type Elapsed = {
  readonly countdown_ms: number;
  readonly waiting_ms: number;
  readonly resume_ms: number;
};

export type ViewMessage = {
  readonly view: TableView;
  readonly elapsed: Elapsed | null;
  readonly type: "view";
};

export type HelloMessage = {
  readonly token?: unknown;
  readonly if_free?: unknown;
  readonly type: "hello";
};

export type RoomCodeMessage = {
  readonly code: string;
  readonly type: "room_code";
};

export type DrawnPass = {
  readonly id: string;
  readonly token: string;
};

export type HostWelcome = {
  readonly handset: DrawnPass | null;
  readonly type: "welcome";
};

export type DoneMessage = {
  readonly type: "done";
};

export type RefusedMessage = {
  readonly why: string;
  readonly parts: ReadonlyArray<Part>;
  readonly type: "refused";
};

export type PanelMessage = {
  readonly text: string;
  readonly leds: ReadonlyArray<string>;
  readonly blink: boolean;
  readonly cue: boolean;
  readonly motor: boolean;
  readonly seat: SeatView;
  readonly lines: ReadonlyArray<string>;
  readonly pixels: string;
  readonly type: "panel";
};

export type ContactMessage = {
  readonly button: string;
  readonly closed: boolean;
  readonly also?: ReadonlyArray<string>;
  readonly type: "contact";
};

export type ChooseMessage = {
  readonly item: string;
  readonly text?: string | null;
  readonly type: "choose";
};

export type PhoneWelcome = {
  readonly id: string;
  readonly patterns: ReadonlyArray<ReadonlyArray<number>>;
  readonly silent: number;
  readonly type: "welcome";
};

export type FaceMessage = {
  readonly serial: number;
  readonly ack: number;
  readonly flags: ReadonlyArray<string>;
  readonly beat_ms: number;
  readonly text: string;
  readonly leds: ReadonlyArray<string>;
  readonly buzz: number;
  readonly seat: SeatView;
  readonly type: "face";
};

export type NameMessage = {
  readonly name: string;
  readonly type: "name";
};

export type InfoMessage = {
  readonly boot: number;
  readonly first: number;
  readonly grain_ms?: number;
  readonly type: "info";
};

export type BeatMessage = {
  readonly now: number;
  readonly presses: number;
  readonly echo?: number | null;
  readonly echo_at?: number | null;
  readonly type: "beat";
};

export type PressMessage = {
  readonly now: number;
  readonly presses: number;
  readonly number: number;
  readonly at: number;
  readonly button: number;
  readonly held: number;
  readonly type: "press";
};

export type About = AboutParty | AboutRecord;

export type ToHost = HostWelcome | DoneMessage | RefusedMessage;

export type ToPhone = PhoneWelcome | FaceMessage;

export type FromPhone = NameMessage | ChooseMessage | InfoMessage | BeatMessage | PressMessage;

export type ToPage = ViewMessage | HostWelcome | DoneMessage | RefusedMessage | PanelMessage | PhoneWelcome | FaceMessage | RoomCodeMessage;
