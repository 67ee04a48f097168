"""Everything that is wired to the board, and the drivers of the motor, LEDs and battery."""

from machine import ADC, PWM, Pin, Timer
from neopixel import NeoPixel

from kemps_handset.drivers.buttons import Buttons
from kemps_handset.drivers.display import Display
from kemps_handset.settings import KICK_MS, KICK_PERCENT, HandsetSettings

_PWM_HZ = 20_000  # above hearing
_LONGEST_RUN_MS = 600

# A 0's high and low, then a 1's. MicroPython's own 400 and 450 are outside the WS2812B-V6's limits.
_LED_TIMING_NS = (300, 950, 750, 650)

# Red, green and blue for each of kemps_core.protocol.face.COLOURS.
_PALETTE = (
    (0, 0, 0),
    (0, 255, 0),
    (255, 0, 0),
    (0, 0, 255),
    (255, 110, 0),
    (200, 200, 200),
    (170, 0, 255),
    (0, 200, 220),
)
_GLIMMER = (40, 40, 40)

_BATTERY_SAMPLES = 8
_ABSENT_BELOW_MV = 2000  # on USB with the switch off, only the diode's leakage is measured


class Parts:
    def __init__(self, settings: HandsetSettings) -> None:
        self.motor = Motor(settings)  # first, so that it is held off from the start
        self.buttons = Buttons(settings.pins)
        self.display = Display(settings)
        self.leds = Leds(settings)
        self.battery = Battery(settings)


class Motor:
    """The vibration motor. Hard timers end its kick and its run, even if the main loop hangs."""

    def __init__(self, settings: HandsetSettings) -> None:
        self._gpio = settings.pins["motor"]
        self._duty = settings.motor_strength * 65535 // 100
        self._pwm = PWM(Pin(self._gpio, Pin.OUT, value=0), freq=_PWM_HZ, duty_u16=0)
        self._kick_duty = KICK_PERCENT * 65535 // 100 if self._duty else 0
        self._kick, self._cutoff = Timer(-1), Timer(-1)
        self._running = False

    def run(self, on: bool) -> None:
        if on == self._running:
            return
        self._running = on
        self._kick.deinit()  # first, or it could start a motor that has just been stopped
        self._pwm.duty_u16(0)
        if on:
            self._cutoff.init(
                mode=Timer.ONE_SHOT, period=_LONGEST_RUN_MS, callback=self._cut, hard=True
            )
            self._pwm.duty_u16(self._kick_duty)
            self._kick.init(mode=Timer.ONE_SHOT, period=KICK_MS, callback=self._ease, hard=True)

    def release(self) -> None:
        """A halted PWM can freeze high, so take the pin back and drive it low."""
        Pin(self._gpio, Pin.OUT, value=0)
        self._pwm.deinit()
        self._kick.deinit()
        self._cutoff.deinit()

    def _ease(self, _timer: Timer) -> None:
        self._pwm.duty_u16(self._duty)

    def _cut(self, _timer: Timer) -> None:
        self._pwm.duty_u16(0)


class Leds:
    """The four RGB LEDs, one for each row slot."""

    def __init__(self, settings: HandsetSettings) -> None:
        self._order = settings.led_order
        self._percent = settings.led_brightness
        pin = Pin(settings.pins["leds"], Pin.OUT)
        self._strip = NeoPixel(pin, 4, bpp=len(self._order), timing=_LED_TIMING_NS)  # type: ignore[arg-type]
        self._shown = b""
        self._pressed = 0

    def show(self, colours: bytes, pressed: int = 0) -> None:
        """Where it has a bit in `pressed`, an LED that is off glimmers."""
        # A write turns interrupts off for 120 us and would delay a stamp, so write only changes.
        if colours != self._shown or pressed != self._pressed:
            self._shown, self._pressed = colours, pressed
            self._write(colours, pressed)

    def _write(self, colours: bytes, pressed: int) -> None:
        """Apart from `show`, since a function with a closure allocates whenever it is called."""
        for index, colour in enumerate(colours):
            glimmers = not colour and pressed >> index & 1
            levels = _GLIMMER if glimmers else _PALETTE[colour % len(_PALETTE)]
            red, green, blue = [level * self._percent // 100 for level in levels]
            if self._order == "rgb":  # NeoPixel always sends green first
                red, green = green, red
            self._strip[index] = (red, green, blue, 0)[: len(self._order)]
        self._strip.write()


class Battery:
    """The cells' voltage, through a divider. (A Pico's own VSYS pin is the radio's clock.)"""

    def __init__(self, settings: HandsetSettings) -> None:
        self._board = settings.board
        self._adc = ADC(Pin(settings.pins["battery"]))

    def millivolts(self) -> int:
        """0 if there is no battery."""
        reading = sum([self._adc.read_u16() for _ in range(_BATTERY_SAMPLES)]) // _BATTERY_SAMPLES
        millivolts = reading * self._board.adc_full_scale_mv // 65535 * self._board.battery_divider
        return millivolts if millivolts >= _ABSENT_BELOW_MV else 0
