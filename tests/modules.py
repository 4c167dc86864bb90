"""Reaches a page's own modules from a test's script."""


def module(name):
    """An expression for an async function. The page has loaded the module, and shares it."""
    return f"(await import(new URL('../{name}', document.querySelector('script[src*=pages]').src)))"
