"""The site's own colours, each on a light page and on a dark one.

Colour in the text is the figures' vocabulary, so the frame keeps to ink, paper and one accent.
"""

PALETTE = {
    "paper": ("#fffdf9", "#16181d"),
    "ink": ("#1f2430", "#e6e4df"),
    "soft": ("#5b5f69", "#a9abb2"),
    "tint": ("#f8f4ec", "#1d2027"),
    "rule": ("#e5dfd2", "#31353f"),
    "shadow": ("#5b5f694d", "#a9abb24d"),
    "accent": ("#9c3d24", "#eea183"),
    "accent-tint": ("#f7e9df", "#33251f"),
    "selection": ("#9c3d2440", "#eea18340"),
    # Highlighted code
    "keyword": ("#8f3a5c", "#e5a3be"),
    "string": ("#3d6540", "#a6c99a"),
    "number": ("#2d5c8a", "#9cc2e8"),
}
