"""The people behind the bots, and their table talk."""

from typing import NamedTuple


class Opponent(NamedTuple):
    name: str
    hello: str
    stealing: str
    robbed: str
    gloating: str
    beaten: str

    def says(self, words: str) -> str:
        return f'{self.name}: "{words}"'


OPPONENTS = {
    "greenhorn": (
        Opponent(
            "Skeeter",
            "I read most of the rules on the bus.",
            "Wait, I can just take that?",
            "Hey! I was saving that.",
            "Is the big number the good one?",
            "Well, it was only Daddy's money.",
        ),
        Opponent(
            "Lula Mae",
            "I brought pie, in case it gets ugly.",
            "I'll take real good care of it.",
            "And after I brought pie.",
            "Oh my. Did I do that?",
            "I had a lovely time anyhow.",
        ),
        Opponent(
            "Dewey",
            "Which one's the oil again?",
            "Sorry! Sorry. Keeping it, though.",
            "Is that allowed? That's allowed?",
            "Somebody take a picture.",
            "Back to the feed store for me.",
        ),
    ),
    "wildcatter": (
        Opponent(
            "Clay",
            "Nine dry holes in a row. I'm due.",
            "You left the gate open, friend.",
            "I drilled that with my own two hands.",
            "Smell that? That's a gusher.",
            "Make it ten dry holes.",
        ),
        Opponent(
            "Roz",
            "Deal fast. My truck's running.",
            "Finders keepers. I went looking.",
            "I know where you park.",
            "That's gas money for a year.",
            "Next time I'll shut the engine off.",
        ),
        Opponent(
            "Big Hoyt",
            "I've lost better ranches than this.",
            "That'll look fine next to my others.",
            "Now that was plain unneighborly.",
            "Steaks are on me. Small ones.",
            "Easy come. Mostly easy go.",
        ),
    ),
    "tycoon": (
        Opponent(
            "Augusta",
            "Do sit. I own the chair.",
            "Let us call it a merger.",
            "How bold. My lawyers will be thrilled.",
            "I never hurry, and I never lose count.",
            "Remarkable. Are you for sale?",
        ),
        Opponent(
            "Colonel",
            "I have counted the cards. Proceed.",
            "Your flank was exposed.",
            "A setback. I have planned for three.",
            "According to plan, as usual.",
            "I shall call it a withdrawal.",
        ),
        Opponent(
            "Mr. Vane",
            "You won't have heard of me. Good.",
            "It was always mine. You were holding it.",
            "Enjoy it while the ink is wet.",
            "This meeting never happened.",
            "I will remember your name.",
        ),
    ),
}
