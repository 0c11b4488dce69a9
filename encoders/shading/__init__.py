"""Genres in which cells are shaded, with clues in cells or margins."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "nurikabe": "nurikabe:Nurikabe",
    "tapa": "tapa:Tapa",
    "hitori": "hitori:Hitori",
    "nonogram": "nonogram:Nonogram picross griddler paintbynumbers nonograms nonogramme",
    "choco-banana": "choco_banana:ChocoBanana cbanana",
    "nurimisaki": "nurimisaki:Nurimisaki",
    "no-three": "no_three:NoThree",
    "guide-arrow": "guide_arrow:GuideArrow",
    "aquapelago": "aquapelago:Aquapelago",
    "kurodoko": "kurodoko:Kurodoko kuromasu range",
    "tasquare": "tasquare:Tasquare",
    "yajisan-kazusan": "yajisan_kazusan:YajisanKazusan yajikazu",
    "cave": "cave:Cave bag corral",
    "norinuri": "norinuri:Norinuri",
    "creek": "creek:Creek",
    "kurotto": "kurotto:Kurotto",
    "chained-block": "chained_block:ChainedBlock chainedb",
    "yin-yang": "yin_yang:YinYang",
    "mochikoro": "mochikoro:Mochikoro",
    "snake": "snake:Snake",
    "light-and-shadow": "light_and_shadow:LightAndShadow lightshadow",
    "dominion": "dominion:Dominion",
    "canal-view": "canal_view:CanalView canal",
}
