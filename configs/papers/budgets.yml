# What `--vars.budget NAME` puts in place of the configs' [budget] values. Add your own.

full: {}

small:
  trunk: sentence-transformers/all-MiniLM-L6-v2
  learn_rate: 0.0001
  meme_steps: 1720  # 10 epochs of 172 batches
  ptc_epochs: 2
  credibility_sentences: 8000
  fragment_epochs: 2
