"""The shared transformer: wordpiece windows, the torch network and its int8 runtime."""
