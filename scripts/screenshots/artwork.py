"""Square artwork for shows and covers for books, drawn as SVG from a scene and a palette."""

import math
import random
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

SIDE, COVER_HEIGHT = 600, 900


@dataclass(frozen=True)
class Palette:
    sky: str
    accent: str
    far: str
    near: str
    ink: str


# A scene fills a square of SIDE, and leaves the top third to the title.
Scene = Callable[[Palette], str]

NIGHT = Palette("#16213e", "#ffd98a", "#3d5a98", "#0b1226", "#fff6e0")
SEA = Palette("#0f5562", "#ffc857", "#3aa6a0", "#08323d", "#f3fbf6")
SAND = Palette("#f6e3c1", "#e2572b", "#d9a05b", "#5b2c20", "#3a1d15")
CORAL = Palette("#e8553d", "#ffe3a3", "#a92f35", "#4a1630", "#fff7ea")
MOSS = Palette("#1f4433", "#f2c14e", "#5c9a64", "#10281e", "#f4f3dd")
PLUM = Palette("#40235e", "#ff9e7a", "#8a4f9e", "#22123a", "#fff0ea")
LEMON = Palette("#f9c939", "#fffaf0", "#e8792b", "#22252e", "#22252e")
ICE = Palette("#d5e8ee", "#ef6a4c", "#7aa9c4", "#1d3c5a", "#16304a")
BLUSH = Palette("#f7cfc4", "#fffaf2", "#d9756a", "#26474a", "#1f3b3e")
COBALT = Palette("#2347c5", "#ffd166", "#7e9bff", "#121f63", "#ffffff")


def circle(x: float, y: float, radius: float, color: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{color}"/>'


def shape(outline: str, color: str, opacity: float = 1) -> str:
    return f'<path d="{outline}" fill="{color}" opacity="{opacity}"/>'


def line(outline: str, color: str, width: float) -> str:
    return f'<path d="{outline}" fill="none" stroke="{color}" stroke-width="{width}" stroke-linecap="round"/>'


def swell(level: float, height: float, length: float, color: str, opacity: float = 1) -> str:
    """Everything below a sine wave."""
    points = (f"{x},{level + height * math.sin(x / length + level):.1f}" for x in range(0, SIDE + 1, 4))
    return shape(f"M0,{SIDE} L{' '.join(points)} V{SIDE}z", color, opacity)


def stars(color: str) -> str:
    scatter = random.Random(4)
    places = [(scatter.uniform(15, 585), scatter.uniform(250, 470), scatter.uniform(1, 2.6)) for _ in range(30)]
    return "".join(circle(x, y, radius, color) for x, y, radius in places)


def waves(colors: Palette) -> str:
    far = "".join(swell(level, 11, 26, colors.far, 0.55) for level in (425, 465, 505))
    return circle(410, 400, 115, colors.accent) + far + swell(548, 11, 26, colors.near)


def hills(colors: Palette) -> str:
    far = swell(440, 38, 120, colors.far, 0.6) + swell(485, 32, 95, colors.far)
    return circle(200, 385, 92, colors.accent) + far + swell(545, 26, 130, colors.near)


def peaks(colors: Palette) -> str:
    far = shape("M0,600 V480 L130,350 240,470 390,300 600,520 V600z", colors.far)
    snow = shape("M390,300 L445,358 410,350 388,378 368,350 338,359z", "#ffffff")
    near = shape("M0,600 V560 L210,440 370,550 480,490 600,570 V600z", colors.near)
    return circle(480, 335, 62, colors.accent) + far + snow + near


def lighthouse(colors: Palette) -> str:
    beam = shape("M430,318 L0,262 V420z", colors.accent, 0.4) + shape("M430,318 L600,296 V358z", colors.accent, 0.4)
    tower = shape("M410,338 H450 L468,530 H392z", colors.ink) + shape("M404,304 L430,278 456,304z", colors.ink)
    bands = shape("M406,380 H454 L457,412 H403z M400,446 H460 L463,478 H397z", colors.far)
    lamp = shape("M413,304 H447 V338 H413z", colors.accent)
    rock = shape("M250,600 L340,530 390,512 490,516 600,560 V600z", colors.near)
    sea = swell(515, 7, 20, colors.far) + rock + swell(570, 7, 20, colors.near)
    return stars(colors.ink) + beam + tower + bands + lamp + sea


def orbits(colors: Palette) -> str:
    radii = (150, 215, 280, 345)
    rings = "".join(line(f"M{300 - r},620 a{r},{r} 0 0 1 {2 * r},0", colors.far, 4) for r in radii)
    planets = circle(406, 514, 15, colors.ink) + circle(148, 468, 27, colors.far) + circle(440, 378, 36, colors.accent)
    return stars(colors.ink) + rings + circle(300, 620, 98, colors.accent) + planets


def town(colors: Palette) -> str:
    parts = [circle(440, 365, 85, colors.accent)]
    for index, top in enumerate((430, 350, 405, 460, 420, 385)):
        left = index * 100
        parts.append(shape(f"M{left},600 V{top} l50,-42 50,42 V600z", colors.near if index % 2 else colors.far))
        windows = [(left + x, y) for x in (22, 60) for y in range(top + 18, 570, 52)]
        parts += [shape(f"M{x},{y} h18 v28 h-18z", colors.accent) for x, y in windows if (x + y) % 3]
    return "".join(parts)


def sound(colors: Palette) -> str:
    heights = (14, 44, 92, 58, 122, 80, 36, 100, 64, 28, 8)
    bars = [f"M{65 + index * 47},{420 - height} v{2 * height}" for index, height in enumerate(heights)]
    return "".join(line(bar, colors.accent if index % 3 else colors.near, 28) for index, bar in enumerate(bars))


def ferns(colors: Palette) -> str:
    parts = [circle(300, 480, 180, colors.near)]
    for x, top, color in [(140, 400, colors.far), (300, 310, colors.accent), (460, 400, colors.far)]:
        parts.append(line(f"M{x},600 V{top + 20}", color, 6))
        for y in range(top + 50, 620, 54):
            parts += [
                shape(f"M{x},{y} q{4 * side},-52 {66 * side},-54 q0,52 {-66 * side},54z", color) for side in (1, -1)
            ]
    return "".join(parts)


def bowl(colors: Palette) -> str:
    steam = "".join(line(f"M{x},385 q-26,-28 0,-54 t0,-54", colors.accent, 14) for x in (230, 300, 370))
    dish = shape("M120,415 H480 a180,150 0 0 1 -360,0z", colors.near) + line("M150,452 H450", colors.accent, 8)
    return shape("M0,545 H600 V600 H0z", colors.far) + steam + dish


def arches(colors: Palette) -> str:
    bands = [(290, colors.near), (225, colors.far), (160, colors.accent), (95, colors.sky)]
    return "".join(shape(f"M{300 - r},600 v-20 a{r},{r} 0 0 1 {2 * r},0 v20z", color) for r, color in bands)


@dataclass(frozen=True)
class Design:
    scene: Scene
    colors: Palette


def lettering(lines: list[str], x: int, top: int, size: int, style: str) -> str:
    return "".join(
        f'<text x="{x}" y="{top + index * size * 1.05}" font-size="{size}" {style}>{escape(text)}</text>'
        for index, text in enumerate(lines)
    )


def two_lines(title: str) -> list[str]:
    """Breaks a title at the space that leaves the lines most even."""
    words = title.split()
    breaks = [[" ".join(words[:count]), " ".join(words[count:])] for count in range(1, len(words))]
    return min(breaks, key=lambda lines: max(map(len, lines)), default=[title])


def render(path: Path, height: int, design: Design, text: str) -> None:
    source = path.with_suffix(".svg")
    source.write_text(f"""<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{height}">
        <rect width="100%" height="100%" fill="{design.colors.sky}"/>
        <g transform="translate(0 {height - SIDE})">{design.scene(design.colors)}</g>
        <g fill="{design.colors.ink}">{text}</g></svg>""")
    subprocess.run(["vips", "copy", f"{source}[scale=1.5]", path], check=True)
    source.unlink()


def draw_square(path: Path, title: str, design: Design) -> None:
    style = 'font-family="Inter Display" font-weight="800" letter-spacing="-1.5"'
    render(path, SIDE, design, lettering(two_lines(title), 44, 118, 88, style))


def draw_cover(path: Path, title: str, press: str, design: Design, height: int = COVER_HEIGHT) -> None:
    top = height // 3 - 50
    heading = lettering(
        two_lines(title), 300, top, 80, 'font-family="Charis SIL" font-weight="700" text-anchor="middle"'
    )
    style = 'font-family="Inter" font-weight="600" letter-spacing="5" text-anchor="middle"'
    render(path, height, design, heading + lettering([press.upper()], 300, top // 2 - 15, 21, style))
