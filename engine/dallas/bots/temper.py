"""The bots that are the shared rules of thumb under a few dials: each rung's temper, and how one plays.

A lapse is something overlooked for a turn. No dial makes a bot pick a move at random.
"""

from random import Random
from typing import NamedTuple

from engine.dallas.bots import greenhorn, judgement, wildcatter
from engine.dallas.bots.market import splurge
from engine.dallas.bots.notebook import Notebook
from engine.dallas.bots.options import way_out
from engine.dallas.bots.position import COMMODITIES, Position
from engine.dallas.bots.tactics import ALL_IN, CAREFUL, Stance, invest, threats
from engine.dallas.moves import Move
from engine.dallas.view import View

RACERS_REACH = 10  # starts to a turn that are tried for a way to go out


class Temper(NamedTuple):
    # Lapses, each as a share of turns.
    forgets_wheel: float = 0
    overlooks_row: float = 0
    overlooks_theft: float = 0
    shrewd: bool = False  # it wheels, discards and goes out by the wildcatter's rules, not the greenhorn's
    nerve: int = 0  # if shrewd, it lays down what no more than this many Ewing cards could steal
    appetite: float = judgement.CONNECT_BONUS  # if shrewd, its liking for one more Ewing card
    bearable_loss: float = wildcatter.BEARABLE_LOSS  # if shrewd, how far behind it will go out
    races: bool = False  # it hunts for a way to go out, and takes the first
    grabs: bool = False  # it steals whatever can be stolen
    splurges: bool = False  # it spends its Cash on the row, though that lays nothing down


TEMPERS = {
    "tenderfoot": Temper(forgets_wheel=0.6, overlooks_row=0.7, overlooks_theft=0.3),
    "greenhorn": Temper(forgets_wheel=0.4, overlooks_row=0.4, overlooks_theft=0.3),
    "spender": Temper(forgets_wheel=0.3, splurges=True),
    "sooner": Temper(forgets_wheel=0.1, shrewd=True, nerve=5, races=True),
    "rustler": Temper(shrewd=True, nerve=3, appetite=21, grabs=True),
    "gambler": Temper(shrewd=True, nerve=3, appetite=31),
    "miser": Temper(shrewd=True, bearable_loss=-55),
}


def plan(view: View, rng: Random, temper: Temper) -> list[Move]:
    position = Notebook(view)
    if view.drawn and temper.races and (dash := way_out(view, RACERS_REACH)):
        return dash.moves
    if view.drawn:
        shops, steals = rng.random() >= temper.overlooks_row, rng.random() >= temper.overlooks_theft
        if stance := _stance(position, temper, shops, steals):
            invest(position, stance)
            if temper.splurges and shops and splurge(position):
                invest(position, stance)
        (judgement if temper.shrewd else greenhorn).discard(position)
    elif view.wheeled or rng.random() < temper.forgets_wheel or not _wheel(position, temper):
        position.draw()
    return position.moves


def _wheel(position: Position, temper: Temper) -> bool:
    return judgement.wheel(position, temper.appetite) if temper.shrewd else greenhorn.wheel(position)


def _stance(position: Position, temper: Temper, shops: bool, steals: bool) -> Stance | None:
    def tempered(stance: Stance) -> Stance:
        return stance._replace(steals=steals, trades=shops, buys=shops, grabs=temper.grabs)

    if not temper.shrewd:
        return tempered(ALL_IN)
    bold = tuple(kind for kind in COMMODITIES if threats(position, kind) <= temper.nerve)
    return wildcatter.choose_stance(position, tempered(CAREFUL._replace(bold=bold)), temper.bearable_loss)
