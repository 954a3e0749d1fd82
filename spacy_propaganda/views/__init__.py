"""Records as people read them: in a terminal, or as a web page."""

CREDIBILITY_CAVEAT = (
    "The credibility score rates style alone: 1 reads like mainstream news, 0 like a "
    "hyperpartisan outlet. It does not say whether the text is true."
)
