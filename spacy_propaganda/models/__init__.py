"""The heads that read the trunk's states, each with its loss."""
