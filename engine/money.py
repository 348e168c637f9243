"""Dollars as players say them."""


def dollars(amount: int) -> str:
    """In full: $1,250,000."""
    return f"{'-' if amount < 0 else ''}${abs(amount):,}"


def short_dollars(amount: int) -> str:
    """As on the cards: $200K, $1.5M."""
    size = abs(amount)
    if size >= 1_000_000:
        figure = f"{size / 1_000_000:g}M"
    elif size >= 1_000:
        figure = f"{size / 1_000:g}K"
    else:
        figure = str(size)
    return f"{'-' if amount < 0 else ''}${figure}"
