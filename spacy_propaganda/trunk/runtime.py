class Int8Runtime:
    def __init__(self, *a): pass
