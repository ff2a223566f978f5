"""Invented names for synthetic items, so that a class can talk about them."""

import numpy as np

_GENRES = {
    "Jazz": "Quartet Sessions Serenade Swing Nocturne Trio",
    "Poetry": "Sonnets Verses Ballads Odes Elegies Stanzas",
    "Gardening": "Orchard Allotment Hedgerow Greenhouse Meadow Borders",
    "Cooking": "Kitchen Suppers Pantry Bakery Feast Skillet",
    "Travel": "Atlas Voyage Crossing Railway Harbour Caravan",
    "Football": "Rovers Wanderers Athletic Derby Strikers League",
    "Gaming": "Quest Arena Legends Tactics Dungeon Arcade",
    "Sci-fi": "Nebula Orbit Androids Starship Colony Signal",
}
_MOODS = (
    "Amber Autumn Bitter Blue Brass Bright Broken Copper Crimson Crooked Distant Drowsy Electric "
    "Emerald Endless Faded Frozen Gentle Gilded Hidden Hollow Humble Iron Ivory Last Little "
    "Lonely Lucky Marble Midnight Misty Northern Paper Quiet Restless Rusty Salty Scarlet Secret "
    "Silver Sunken Tangled Velvet Wild Winter Wooden"
)


def community_name(community: int) -> str:
    round_, genre = divmod(community, len(_GENRES))
    return list(_GENRES)[genre] + (f" {round_ + 1}" if round_ else "")


def item_names(communities: list[int], rng: np.random.Generator) -> list[str]:
    """A distinct name for each item, such as "Velvet Quartet", that hints at its community."""
    titles = [
        rng.permutation([f"{mood} {noun}" for mood in _MOODS.split() for noun in nouns.split()])
        for nouns in _GENRES.values()
    ]
    used = [0] * len(titles)
    names = []
    for community in communities:
        genre = community % len(titles)
        sequel, title = divmod(used[genre], len(titles[genre]))
        used[genre] += 1
        names.append(str(titles[genre][title]) + (f" {sequel + 1}" if sequel else ""))
    return names
