"""Genres whose answer is a loop."""

# Each genre: its module and class, then its other names. See `registry`.
GENRES: dict[str, str] = {
    "slitherlink": "slitherlink:Slitherlink slither fences looptheloop",
    "masyu": "masyu:Masyu mashu pearl",
    "slalom": "slalom:Slalom suraromu",
    "castle-wall": "castle_wall:CastleWall castle",
    "simple-loop": "simple_loop:SimpleLoop",
    "regional-yajilin": "regional_yajilin:RegionalYajilin yajilinregions yajirinregions",
    "mid-loop": "mid_loop:MidLoop",
    "nanameguri": "nanameguri:Nanameguri",
    "ring-ring": "ring_ring:RingRing",
    "moon-or-sun": "moon_or_sun:MoonOrSun moonsun",
    "koburin": "koburin:Koburin",
    "barns": "barns:Barns",
    "reflect-link": "reflect_link:ReflectLink reflect",
    "tapa-like-loop": "tapa_like_loop:TapaLikeLoop tapaloop",
    "geradeweg": "geradeweg:Geradeweg",
    "country-road": "country_road:CountryRoad country",
    "balance-loop": "balance_loop:BalanceLoop balance",
    "detour": "detour:Detour",
    "pipelink": "pipelink:Pipelink",
}
