"""The Activity cards. Those that are spoken are listed here, and played by `rules.turns`."""

from referee.rules.activities.activity import Activity
from referee.rules.activities.categories import Categories
from referee.rules.activities.name_game import NameGame
from referee.rules.activities.rhyme_time import RhymeTime
from referee.rules.activities.story_time import StoryTime

__all__ = ["SPOKEN", "NameGame"]

SPOKEN: dict[str, type[Activity]] = {
    "categories": Categories,
    "rhyme": RhymeTime,
    "names": NameGame,
    "story": StoryTime,
}
