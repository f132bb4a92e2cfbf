"""Identifiers as the user reads them."""


def title(name: str) -> str:
    """black_and_gold becomes Black and Gold."""
    return name.replace("_", " ").title().replace(" And ", " and ")


def name_of(label: str) -> str:
    return label.replace(" ", "_").lower()
