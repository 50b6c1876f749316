"""Makes the tiles and the Tiled maps of the starter game `meadow`: python tools/meadow_art.py"""

from pathlib import Path
from random import Random
from xml.sax.saxutils import quoteattr

from PIL import Image, ImageDraw

FOLDER = Path(__file__).parents[1] / "src" / "footwork" / "starters" / "meadow" / "maps"
SIDE, COLUMNS = 16, 8
INK, WOOD, PALE_WOOD, GOLD, STEEL = "#2b2438", "#8a5630", "#d09a58", "#ffd23e", "#aeb8c8"

# Each is a list of (shape, points, colour).
TILES = {
    "dirt": [("rectangle", (0, 0, 15, 15), "#9a6644")],
    "grass": [("rectangle", (0, 0, 15, 15), "#9a6644"), ("rectangle", (0, 0, 15, 4), "#3f9b4a")]
    + [("rectangle", (0, 0, 15, 2), "#74cf5a")]
    + [("rectangle", (x, 5, x + 1, 5), "#3f9b4a") for x in (1, 6, 11)],
    "plank": [("rectangle", (0, 0, 15, 4), WOOD), ("rectangle", (0, 0, 14, 2), PALE_WOOD)],
    "spikes": [("polygon", (x, 15, x + 2, 8, x + 4, 15), "#667088") for x in (0, 5, 10)]
    + [("rectangle", (0, 15, 15, 15), INK)],
    "bush": [("ellipse", (0, 8, 10, 22), "#3f9b4a"), ("ellipse", (5, 5, 15, 24), "#52b152")],
    "flower": [("line", (8, 10, 8, 15), "#3f9b4a"), ("ellipse", (6, 7, 10, 11), "#ff8fb0"), ("point", (8, 9), GOLD)],
    "board": [("rectangle", (7, 9, 8, 15), WOOD), ("rectangle", (2, 3, 13, 10), PALE_WOOD)]
    + [("line", (4, y, 11, y), WOOD) for y in (5, 8)],
    "pennant": [("rectangle", (4, 0, 5, 15), STEEL), ("polygon", (6, 0, 14, 3, 6, 7), "#4a90e8")],
    "star": [("polygon", (8, 0, 10, 5, 15, 6, 11, 10, 13, 15, 8, 12, 2, 15, 4, 10, 0, 6, 5, 5), GOLD)]
    + [("line", (x, 7, x, 8), INK) for x in (6, 9)],
    "coin": [
        ("ellipse", (3, 3, 12, 12), "#d98e1c"),
        ("ellipse", (4, 4, 11, 11), GOLD),
        ("line", (7, 6, 7, 9), "white"),
    ],
    "key": [("ellipse", (1, 4, 7, 10), GOLD), ("rectangle", (7, 6, 14, 8), GOLD), ("ellipse", (3, 6, 5, 8), INK)]
    + [("rectangle", (x, 9, x + 1, 11), GOLD) for x in (10, 13)],
    "brick": [("rectangle", (0, 0, 15, 15), "#7c3b30")]
    + [("rectangle", box, "#d8734c") for box in [(1, 1, 6, 6), (8, 1, 14, 6), (1, 8, 10, 14), (12, 8, 14, 14)]],
    "crate": [("rectangle", (0, 0, 15, 15), WOOD), ("rectangle", (2, 2, 13, 13), PALE_WOOD)]
    + [("line", (2, y, 13, 15 - y), WOOD) for y in (2, 13)],
    "door": [("rectangle", (0, 0, 15, 15), "#d98e1c"), ("rectangle", (2, 1, 13, 14), WOOD)]
    + [("rectangle", (6, 8, 9, 9), GOLD), ("rectangle", (7, 10, 8, 11), GOLD)],
    "gate": [("rectangle", (x, 0, x + 2, 15), STEEL) for x in (1, 7, 13)]
    + [("line", (0, y, 15, y), "#667088") for y in (2, 13)],
    "plate": [("rectangle", (0, 9, 15, 15), "#667088"), ("rectangle", (2, 0, 13, 8), "#e84a4a")],
    "spring": [("line", (4, 15, 11, 13, 4, 11, 11, 9), STEEL), ("rectangle", (2, 7, 13, 9), "#e84a4a")]
    + [("rectangle", (2, 15, 13, 15), INK)],
    "beetle": [("line", (x, 12, x - 1, 15), INK) for x in (3, 6, 9)]
    + [("ellipse", (9, 7, 15, 13), INK), ("pieslice", (0, 3, 12, 22), "#8e4ad0"), ("point", (13, 9), "white")]
    + [("rectangle", (x, y, x + 1, y + 1), "#d8b4ff") for x, y in [(3, 8), (7, 6)]],
    "cloud left": [("ellipse", box, "white") for box in [(0, 8, 9, 15), (5, 2, 20, 15)]],
    "cloud right": [("ellipse", box, "white") for box in [(-11, 2, 4, 15), (-2, 5, 10, 15), (7, 9, 15, 15)]],
}
GIDS = {name: index + 1 for index, name in enumerate(TILES)}
# The part of a tile that collides, as x, y, width and height.
SHAPES = {"spikes": (2, 10, 12, 6), "spring": (2, 8, 12, 8), "beetle": (1, 4, 14, 12)}
LAYERS = {
    "Decor": {"*": "bush", ",": "flower", "(": "cloud left", ")": "cloud right"},
    "Ground": {"#": "dirt"},
    "Spikes": {"^": "spikes"},
}
LAYERS["One way"] = {"=": "plank"}
# The class of each object, its tile, and its size in tiles.
OBJECTS = {"o": ("coin", "coin", 1), "K": ("key", "key", 1), "B": ("brick", "brick", 1), "X": ("crate", "crate", 1)}
OBJECTS |= {"S": ("spring", "spring", 1), "b": ("beetle", "beetle", 1), "_": ("plate", "plate", 0.25)}
OBJECTS |= {"D": ("door", "door", 2), "|": ("gate", "gate", 2), "G": ("goal", "star", 2)}
OBJECTS |= {"C": ("checkpoint", "pennant", 1), "?": ("sign", "board", 1)}

MEADOW = """
#                                                                       #
#                                                                       #
#                                                  o o                  #
#                                                                       #
#                                                ######                 #
#                                            o   ######  o              #
#                     o o                        ######    o            #
#            BBB     =====           o       o   ######               G #
#       o                           o o          ######             #####
#      o o                                       ######          ########
#PP ? ,   *  ?    ,#   b   #  C  ,        ?  S   ###### * b   ,  ########
###################################   ###################################
###################################   ###################################
###################################   ###################################
"""
BURROW = """
#                                                   #####               #
#                                                   #####               #
#                                   K               #####               #
#                                 =====             #####               #
#                              o          o         #####               #
#               o                                   #####     o o       #
#              ===             o           o        #####    BBBBB      #
#         o          o                              #####               #
#        ===        ===                             #####               #
#                                                                       #
#PP ?  *                 C  ,  S    #  b    #  ? ,  D    C *   b    # G #
########^^^^^^^^^^^^^^^^#################################################
#########################################################################
#########################################################################
"""
HILL = """
#                         ####                                          #
#                         ####                                          #
#                         ####                                        G #
#                         ####                               o    #######
#                         ####                       o o          #######
#                         ####          o o         =====    o    #######
#        o                ####         BBBBB                      #######
#       o o               ####                 o                  #######
#                                                                 #######
#PP  *     ?  X     ,     |    C  #  b    b  #    C *      ,   S  #######
########  ########_####################################  ################
########  #############################################  ################
########  #############################################  ################
########  #############################################  ################
"""
HOME = """
#                       #
#                       #
#                       #
#                       #
#                       #
#                       #
#                       #
#                       #
#                       #
#                       #
# *, S  ,PP ? ,*  S  ,* #
#########################
#########################
#########################
"""
# With the sky's colour, and the signs from left to right.
MAPS = {
    "1-meadow": (
        MEADOW,
        "#9adcf8",
        ["Run and jump to the star", "Bump bricks, and land on beetles", "Step on the spring"],
    ),
    "2-burrow": (BURROW, "#f8d8a8", ["Mind the spikes", "This door needs the key"]),
    "3-hill": (HILL, "#c8b8f0", ["Push the crate onto the plate"]),
    "the-end": (HOME, "#ffc8b0", ["Home at last"]),
}


def sheet():
    picture, rng = Image.new("RGBA", (SIDE * COLUMNS, SIDE * 3)), Random(1)
    for index, (name, shapes) in enumerate(TILES.items()):
        tile = Image.new("RGBA", (SIDE, SIDE))
        pen = ImageDraw.Draw(tile)
        for shape, points, color in shapes:
            getattr(pen, shape)(points, *(180, 360) * (shape == "pieslice"), fill=color)
        for _ in range(4 * (name in ("dirt", "grass"))):
            x, y = rng.randrange(14), rng.randrange(7 * (name == "grass"), 15)
            pen.line((x, y, x + 1, y), fill="#7d4f36")
        picture.paste(tile, (index % COLUMNS * SIDE, index // COLUMNS * SIDE))
    return picture


def tileset():
    lines = [f'<tileset version="1.10" name="tiles" tilewidth="16" tileheight="16" tilecount="24" columns="{COLUMNS}">']
    lines.append(f' <image source="tiles.png" width="{SIDE * COLUMNS}" height="{SIDE * 3}"/>')
    for name, (x, y, width, height) in SHAPES.items():
        shape = f'<object id="1" x="{x}" y="{y}" width="{width}" height="{height}"/>'
        lines.append(f' <tile id="{GIDS[name] - 1}"><objectgroup draworder="index">{shape}</objectgroup></tile>')
    return [*lines, "</tileset>"]


def tiled_map(plan, sky, signs):
    rows = plan.strip("\n").splitlines()
    for x in range(4, len(rows[0]) - 3, 7):
        y = 1 + x % 3
        rows[y] = rows[y][:x] + rows[y][x : x + 2].replace("  ", "()") + rows[y][x + 2 :]
    size = f'width="{len(rows[0])}" height="{len(rows)}"'
    lines = [
        f'<map version="1.10" orientation="orthogonal" renderorder="right-down" {size} tilewidth="16" tileheight="16" '
        f'infinite="0" backgroundcolor="{sky}" nextlayerid="9" nextobjectid="999">',
        ' <tileset firstgid="1" source="tiles.tsx"/>',
    ]

    def gid(tiles, x, y):
        name = tiles.get(rows[y][x])
        return GIDS["grass" if name == "dirt" and y and rows[y - 1][x] not in "#^_" else name] if name else 0

    for number, (name, tiles) in enumerate(LAYERS.items(), 1):
        cells = ",\n".join(",".join(str(gid(tiles, x, y)) for x in range(len(row))) for y, row in enumerate(rows))
        lines += [
            f' <layer id="{number}" name="{name}" {size}>',
            '  <data encoding="csv">',
            cells,
            "</data>",
            " </layer>",
        ]
    lines.append(' <objectgroup id="8" name="Things">')
    places = sorted((x, y, mark) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark in [*OBJECTS, "P"])
    texts = iter(signs)
    for number, (x, y, mark) in enumerate(places, 1):
        if mark == "P":
            lines.append(f'  <object id="{number}" type="player" x="{16 * x + 8}" y="{16 * y + 16}"><point/></object>')
            continue
        kind, tile, height = OBJECTS[mark]
        side = 14 if kind == "crate" else 16  # so that it drops into a hole of one tile
        place = (
            f'x="{16 * x}" y="{16 * y + 16}" width="{side * (2 if kind == "goal" else 1)}" height="{side * height:g}"'
        )
        start = f'  <object id="{number}" name="{kind}" type="{kind}" gid="{GIDS[tile]}" {place}'
        text = f'<properties><property name="text" value={quoteattr(next(texts))}/></properties>' if mark == "?" else ""
        lines.append(f"{start}>{text}</object>" if text else f"{start}/>")
    return [*lines, " </objectgroup>", "</map>"]


if __name__ == "__main__":
    sheet().save(FOLDER / "tiles.png", optimize=True)
    files = {"tiles.tsx": tileset()} | {f"{name}.tmx": tiled_map(*parts) for name, parts in MAPS.items()}
    for name, lines in files.items():
        (FOLDER / name).write_text("\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""]), encoding="utf-8")
