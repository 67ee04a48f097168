// What a phone and a socket do that a handset need not. The rest is in tests/conformance.

import assert from "node:assert/strict";
import test from "node:test";
import { CLOSE_CODES, Socket } from "#static/lib/socket.js";
import { Connection, Identity } from "#static/phone/connection.js";
import { openBrowser } from "./browser.js";
import { FACE, SEAT, WELCOME } from "./views.js";

function joinedPhone(options) {
  const browser = openBrowser(options);
  const identity = new Identity();
  identity.name ??= "Ada";
  const drawings = [];
  const phone = new Connection(identity, {
    changed: () => drawings.push(phone.panel),
    joined() {},
  });
  const join = () => {
    const socket = browser.sockets.at(-1);
    socket.accept();
    for (const message of [WELCOME, { ...FACE, flags: ["introduce"] }, FACE])
      socket.deliver(message);
    browser.clock.wait(1);
    return socket;
  };
  phone.start();
  return { ...browser, identity, phone, drawings, join, socket: join() };
}

const sentOf = (socket, type) => socket.sent.filter((message) => message.type === type);

function hide(hidden) {
  document.hidden = hidden;
  document.dispatchEvent(new Event("visibilitychange"));
}

test("a socket comes back after a close or a connection that hangs, until it is stopped", () => {
  const { clock, sockets } = openBrowser();
  const socket = new Socket("/feed", { message() {} });
  socket.start();
  sockets[0].end();
  clock.wait(700);
  assert.equal(sockets[1].url, "wss://hub.test/kemps/feed");
  clock.wait(10_700);
  assert.equal(sockets.length, 3);
  socket.stop();
  clock.wait(60_000);
  assert.equal(sockets.length, 3);
});

test("renewing a socket replaces an open connection, and lets a handshake finish", () => {
  const { sockets } = openBrowser();
  const socket = new Socket("/feed", { message() {} });
  socket.start();
  socket.renew();
  assert.equal(sockets.length, 1);
  sockets[0].accept();
  socket.renew();
  assert.equal(sockets.length, 2);
});

test("after a hiccup, a queued touch goes before the beat that would deny it", () => {
  const { clock, phone, socket } = joinedPhone();
  const touchedAt = clock.now + 10;
  socket.sent.length = 0;
  clock.now += 200;
  socket.deliver({ ...FACE, flags: ["answer"] });
  clock.runOne();
  phone.contact("kemps", true, touchedAt);
  assert.deepEqual(
    socket.sent.map(({ type, presses }) => [type, presses]),
    [
      ["press", 1],
      ["beat", 1],
    ],
  );
});

test("a hidden page leaves, and comes back with the press that it still owes", () => {
  const { clock, phone, socket, sockets, join } = joinedPhone();
  phone.contact("r1", true, clock.now);
  hide(true);
  clock.wait(20_000);
  assert.deepEqual([phone.state, phone.panel.seat.hand, sockets.length], ["searching", null, 1]);
  hide(false);
  const again = join();
  assert.deepEqual(sentOf(again, "info"), sentOf(socket, "info"));
  assert.equal(sentOf(again, "press").length, 1);
});

test("a clock that stood still is a new boot, whose old stamps are dropped", () => {
  const { clock, phone, socket, join } = joinedPhone();
  phone.contact("r1", true, clock.now);
  hide(true);
  clock.slept += 5000;
  hide(false);
  const again = join();
  assert.notEqual(sentOf(again, "info")[0].boot, sentOf(socket, "info")[0].boot);
  assert.deepEqual(sentOf(again, "press"), []);
});

test("a new tab asks for the browser's seat, and is another player if that is in use", () => {
  const first = joinedPhone();
  const { sockets, clock } = openBrowser({ localStorage: first.localStorage });
  const identity = new Identity();
  new Connection(identity, { changed() {}, joined() {} }).start();
  sockets[0].accept();
  assert.deepEqual(sockets[0].sent, [
    { type: "hello", token: first.identity.token, if_free: true },
  ]);
  sockets[0].end(CLOSE_CODES.inUse);
  clock.wait(5000);
  assert.notEqual(identity.token, first.identity.token);
  assert.deepEqual([identity.name, sockets.length], [null, 1]);
});

test("a replaced phone stays away, and one that found the hub full tries again", () => {
  for (const [state, tries] of [
    ["replaced", 1],
    ["full", 2],
  ]) {
    const { clock, phone, socket, sockets } = joinedPhone();
    socket.end(CLOSE_CODES[state]);
    clock.wait(1000);
    assert.deepEqual([phone.state, sockets.length], [state, tries]);
  }
});

test("a phone plays without storage", () => {
  const forbidden = new Proxy({}, { get: () => assert.fail("SecurityError") });
  assert.equal(joinedPhone({ localStorage: forbidden }).phone.state, "joined");
});

test("a new name reaches the hub, even while the hub is silent", () => {
  const { clock, identity, phone, socket } = joinedPhone();
  clock.wait(3000);
  identity.name = "Eve";
  phone.start();
  assert.equal(sentOf(socket, "name").at(-1).name, "Eve");
});

test("the page is drawn again only when something on it changes", () => {
  const { drawings, socket } = joinedPhone();
  drawings.length = 0;
  socket.deliver({ ...FACE, serial: 1 });
  socket.deliver({ ...FACE, serial: 2, seat: { ...SEAT, hand: "8883" } });
  assert.deepEqual(
    drawings.map(({ seat }) => seat.hand),
    ["8883"],
  );
});

test("a signal is shown even by a phone that says it has vibrated", () => {
  const { phone, socket, vibrations } = joinedPhone();
  socket.deliver({ ...FACE, buzz: 0x10 });
  assert.deepEqual([phone.signalled, vibrations.length], [true, 1]);
});

test("the dots light for a signal even where the phone may not vibrate", () => {
  const { clock, phone, socket, vibrations } = joinedPhone();
  navigator.userActivation = { hasBeenActive: false };
  socket.deliver({ ...FACE, buzz: 0x10 });
  clock.wait(1499);
  assert.deepEqual([phone.panel.cue, vibrations], [true, []]);
  clock.wait(1);
  assert.equal(phone.panel.cue, false);
});
