"""The view and offers of Zombie Settlers, plugged into the live game."""

from referee.games.settlers.mending import SettlersMending
from referee.games.settlers.offers import offers
from referee.games.settlers.own_view import own_view, whose
from referee.games.settlers.plain_words import moves_said
from referee.games.settlers.spot_offers import about
from referee.games.settlers.state import SettlersTable
from referee.games.settlers.view import view
from referee.live.presenter import Presenter


def _occasion(table: SettlersTable) -> object:
    return table.round, table.turn, table.roll is None


PRESENTER = Presenter(
    view,
    offers,
    about,
    _occasion,
    mending=SettlersMending(),
    beyond_the_grid="pieces",
    own_view=own_view,
    whose=whose,
    plain_words=moves_said,
)
