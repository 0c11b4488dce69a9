"""Setting forwards: where a solver of the draft sticks, and the true clues that would help."""

from ..model.words import counted
from ..setting.clues import Menu
from .wording import Message


def menu_message(menu: Menu) -> Message:
    stuck, offers = menu.sticking, menu.offers
    if stuck:
        title = f"Stuck with {counted(len(stuck.cells), 'cell')} open"
        text = f"The board shows how far {stuck.label} techniques get, and outlines what is left."
    elif menu.final:
        title, text = "A solver never sticks", "The easiest techniques reach the end."
    else:
        title, text = "True clues", "Time ran out before the solve was followed."
    text += " These clues are true of the answer, the most helpful first:" * bool(offers)
    labels = [f"Add {it.text}" + (it.effect and f": {it.effect}") for it in offers]
    return Message("hint", title, text, choices=labels)
