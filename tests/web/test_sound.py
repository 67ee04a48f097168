"""The sounds, rendered by Chromium's own Web Audio, and measured."""

import base64

import numpy as np
import pytest

from kemps_core.protocol.face import PATTERNS
from tests.support.browser import PHONE, TV, Tab
from tests.web import gallery

pytestmark = pytest.mark.browser

RATE = 16_000
# A coin motor turns at about 183 Hz at full strength and slower at less, and rattles above that.
MOTOR_BANDS = [(110, 160), (160, 230), (230, 460), (460, 920)]
SHORTEST_PULSE = min(min(pattern[::2]) for pattern in PATTERNS if pattern) / 1000
WHOLE_TUNE = 16 * 8 * 0.27

_RENDER = """async ([rate, seconds, cue, gapAt]) => {
  const { Music, Synth } = await import("./static/sound/synth.js");
  const { CUES } = await import("./static/sound/sound.js");
  let seed = 1;
  Math.random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const context = new OfflineAudioContext(1, rate * seconds, rate);
  const synth = new Synth(context);
  const music = new Music(synth);
  const when = (time, act) => context.suspend(time).then(() => (act(), context.resume()));
  if (cue) when(0.5, () => CUES[cue](synth, { type: cue }));
  for (let time = 0; !cue && time < seconds - 0.1; time += 0.1)
    when(time, () => (gapAt && time > gapAt && time < gapAt + 0.7) || music.keepUp());
  const samples = (await context.startRendering()).getChannelData(0);
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([samples]));
  return new Promise((give) => (reader.onload = () => give(reader.result.split(",")[1])));
}"""
# Listens in at the loudspeaker.
_TAP = """
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to) {
  if (to instanceof AudioDestinationNode) {
    const ear = connect.call(this, new AnalyserNode(this.context));
    const samples = new Float32Array(ear.fftSize);
    window.sounding = () => {
      ear.getFloatTimeDomainData(samples);
      return this.context.state === "running" && samples.some((level) => Math.abs(level) > 0.01);
    };
  }
  return connect.call(this, to);
};
"""


@pytest.fixture
def render(browser, shots):
    with gallery.gallery(shots["hand"], lan=False, drawn=False) as hub, Tab(browser, TV) as tab:
        tab.page.goto(hub.address)

        def render(seconds, cue=None, gap_at=None):
            encoded = tab.page.evaluate(_RENDER, [RATE, seconds, cue, gap_at])
            return np.frombuffer(base64.b64decode(encoded), np.float32)

        render.cues = tab.page.evaluate(
            "async () => Object.keys((await import('./static/sound/sound.js')).CUES)"
        )
        yield render


def levels(samples, seconds, band=(0, RATE)):
    """In dB of full scale, for each stretch of that many seconds."""
    spectrum, hertz = np.fft.rfft(samples), np.fft.rfftfreq(len(samples), 1 / RATE)
    in_band = np.fft.irfft(spectrum * ((band[0] <= hertz) & (hertz < band[1])))
    energy, length = np.cumsum(in_band**2), round(seconds * RATE)
    return 10 * np.log10((energy[length:] - energy[:-length]) / length + 1e-12)


def holes(music):
    """For each of the motor's bands, how far its quietest pulse lies below the whole music."""
    steady = music[RATE : -RATE // 2]
    whole = levels(steady, 1).mean()
    return [round(whole - levels(steady, SHORTEST_PULSE, band).min()) for band in MOTOR_BANDS]


def test_the_music_covers_the_motors_bands_with_no_hole_as_long_as_a_pulse(render):
    music = render(WHOLE_TUNE + 2)
    assert np.abs(music).max() < 0.9
    assert levels(music, 1).mean() > -32
    assert max(holes(music)) <= 17
    assert min(holes(render(4, gap_at=2))) > 20, "A planted gap is not found."


def test_each_cue_is_prompt_audible_unclipped_short_and_its_own(render):
    music = levels(render(4), 0.02).mean()
    sounds = {cue: render(3.2, cue) for cue in render.cues}
    assert len(sounds) > 20
    for cue, samples in sounds.items():
        heard = np.flatnonzero(np.abs(samples) > 0.003) / RATE - 0.5
        assert 0 <= heard[0] < 0.03, cue
        assert heard[-1] < 2.5, cue
        assert np.abs(samples).max() < 1, cue
        assert levels(samples, 0.02).max() > music - 6, cue
    assert len({samples.tobytes() for samples in sounds.values()}) == len(sounds)


def test_the_table_sounds_in_play_and_not_in_a_pause_or_when_muted(browser, shots):
    with gallery.gallery(shots["hand"], lan=False, drawn=False) as hub, Tab(browser, TV) as tab:
        page = tab.page
        page.add_init_script(_TAP)
        page.goto(hub.address)
        page.keyboard.press("Enter")  # a remote control's OK
        page.wait_for_function("() => sounding()")
        hub.show(shots["pause"])
        page.wait_for_function("() => !sounding()")
        hub.show(shots["hand"])
        page.wait_for_function("() => sounding()")
        page.keyboard.press("m")
        page.wait_for_function("() => !sounding()")


def test_a_phone_is_the_tables_loudspeaker_once_it_is_asked(browser, shots):
    with (
        gallery.gallery(shots["lobby-4"], lan=True, drawn=False) as hub,
        Tab(browser, PHONE) as tab,
    ):
        page = tab.page
        page.add_init_script(f"{_TAP}; {gallery.AS_SEAT_1}")
        page.goto(hub.address + "join")
        speaker = page.get_by_role("button", name="Play the table's sound here")
        speaker.click()
        page.wait_for_selector(".speaker[aria-pressed=true]")
        page.wait_for_function("() => sounding()")
        speaker.click()
        page.wait_for_function("() => !sounding()")
