title: "en_propaganda_trf"
description: "Train, fit, evaluate and package pipelines that find propaganda techniques. See docs/training.md."

vars:
  # A folder that already holds the corpora. Empty: download them.
  source: ""
  trunk: "FacebookAI/roberta-base"
  steps: 1900
  # "cpu", "cuda" or "mps"
  device: "cpu"
  name: "en_propaganda_custom"
  # For `finetune`: the folder that `spacy-propaganda convert` wrote, and what to start from.
  labels: "corpus/own"
  model: "trf"
  finetune_steps: 300
  # For the papers' systems: a name in configs/papers/budgets.yml, and k for cross-validation.
  budget: "full"
  folds: 1

workflows:
  all: [fetch, convert, train, fit, evaluate, package]
  smoke: [smoke-trunk, smoke-convert, smoke-train, smoke-fit, smoke-evaluate, smoke-package]
  finetune: [prepare-own, train-own, compare-own]
  single: [fetch, convert, train-single]
  sequential: [fetch, convert, train-sequential-ptc, train-sequential-credibility]
  parallel: [fetch, convert, train-parallel-ptc, train-parallel-credibility]
  fragments: [fetch, convert, train-fragments]
  bagging: [fetch, convert, train-bagging]
  release:
    - fetch
    - convert
    - train-base
    - train-teacher
    - teach
    - distil-trf
    - distil-sm
    - finish-trf
    - finish-sm
    - fit-trf
    - fit-sm
    - evaluate-trf
    - evaluate-sm
    - publish

commands:
  - name: fetch
    help: "Download the corpora, or accept those on disk, and verify their checksums"
    script:
      - "python scripts/fetch.py downloads --source='${vars.source}'"
    no_skip: true

  - name: convert
    help: "Split the corpora and write them as .spacy files"
    script:
      - "python scripts/convert.py downloads corpus"
    deps: [downloads, assets/examples, assets/posts, assets/articles]
    outputs:
      - corpus/memes-train.spacy
      - corpus/ptc-train.spacy
      - corpus/webis-train.spacy
      - corpus/examples.spacy
      - corpus/posts.spacy
      - corpus/articles.spacy

  - name: train
    help: "Train the trunk's adapter and the three heads together"
    script:
      - >-
        python -m spacy train configs/joint.cfg --output training/joint
        --components.transformer.model.name ${vars.trunk}
        --components.transformer.model.device ${vars.device}
        --training.max_steps ${vars.steps}
    deps: &joint-inputs
      - configs/joint.cfg
      - corpus/memes-train.spacy
      - corpus/ptc-train.spacy
      - corpus/webis-train.spacy
      - corpus/examples.spacy
      - corpus/posts.spacy
      - corpus/articles.spacy
    outputs: [training/joint/model-last]

  - name: fit
    help: "Fit int8 ranges, decoding, scores and thresholds"
    script:
      - "python scripts/fit.py training/joint/model-last corpus training/model"
    deps: [training/joint/model-last, assets/probes/neutral.jsonl]
    outputs: [training/model/transformer, training/model/propaganda_spancat]

  - name: evaluate
    help: "Measure the pipeline on the reporting splits and the probes"
    script:
      - "python scripts/evaluate.py training/model corpus metrics/model.json --write-meta"
    deps: [training/model/transformer, training/model/propaganda_spancat]
    outputs: [metrics/model.json]

  - name: package
    help: "Build an installable wheel in packages/"
    script:
      - "python scripts/package.py training/model ${vars.name} packages"
    no_skip: true

  - name: prepare-own
    help: "Add your new techniques to a pipeline, and note what it must not forget"
    script:
      - "python scripts/prepare_own.py '${vars.model}' '${vars.labels}' training/own/start --device ${vars.device}"
    no_skip: true

  - name: train-own
    help: "Fine-tune it on your labels"
    script:
      - >-
        python -m spacy train configs/finetune.cfg --output training/own
        --paths.source training/own/start --paths.corpus '${vars.labels}'
        --training.max_steps ${vars.finetune_steps}
    deps: [configs/finetune.cfg, training/own/start, "${vars.labels}"]
    outputs: [training/own/model-best]

  - name: compare-own
    help: "Fit it, and print its held-out scores before and after"
    script:
      - "python scripts/compare_own.py '${vars.model}' training/own/model-best '${vars.labels}' training/own/model"
    no_skip: true

  # `release` first trains on the gold corpora and assets/examples. The posts and passages come last.
  - name: train-base
    help: "Train a roberta-base teacher, which will become trf"
    script:
      - >-
        python -m spacy train configs/joint.cfg --output training/base
        --corpora.train.corpora.news.share 68 --corpora.train.corpora.memes.share 12
        --corpora.train.corpora.outlets.share 13 --corpora.train.corpora.examples.share 5
        --corpora.train.corpora.posts.share 0 --corpora.train.corpora.articles.share 0
        --components.transformer.model.device ${vars.device}
        --training.max_steps 1500 --training.eval_frequency 1500
      - "python scripts/fit.py training/base/model-last corpus training/base/int8 --no-decoding"
    deps: *joint-inputs
    outputs: [training/base/model-last, training/base/int8]

  - name: train-teacher
    help: "Train a roberta-large teacher"
    script:
      - >-
        python -m spacy train configs/joint.cfg --output training/teacher
        --corpora.train.corpora.news.share 68 --corpora.train.corpora.memes.share 12
        --corpora.train.corpora.outlets.share 13 --corpora.train.corpora.examples.share 5
        --corpora.train.corpora.posts.share 0 --corpora.train.corpora.articles.share 0
        --components.transformer.model.name FacebookAI/roberta-large
        --components.transformer.model.frozen_layers 8
        --components.transformer.model.adapter_rank 16
        --components.transformer.model.device ${vars.device}
        --training.optimizer.learn_rate 0.0003
        --training.max_steps 1200 --training.eval_frequency 1200
        --corpora.dev.limit 2 --system.seed 1
      - "python scripts/fit.py training/teacher/model-last corpus training/teacher/int8 --no-decoding"
    deps: *joint-inputs
    outputs: [training/teacher/int8]

  - name: teach
    help: "Label the Webis training articles and the unlabelled posts with the mean of both teachers"
    script:
      - "python scripts/teach.py corpus training/teacher/int8 training/base/int8"
    deps: [training/teacher/int8, training/base/int8, assets/unlabelled]
    outputs: [corpus/taught-news.spacy, corpus/taught-posts.spacy]

  - name: distil-trf
    help: "Go on training roberta-base with the soft labels, and average it with its starting point"
    script:
      - >-
        python -m spacy train configs/distil.cfg --output training/distilled-trf
        --paths.source training/base/model-last
      - >-
        python scripts/fit.py training/distilled-trf/model-last corpus training/distilled-trf/model
        --average-with training/base/model-last --encoding adapter --no-decoding
    deps: [configs/distil.cfg, corpus/taught-news.spacy, training/base/model-last]
    outputs: [training/distilled-trf/model]

  - name: distil-sm
    help: "Train all of MiniLM on the soft labels and the gold corpora"
    script:
      - >-
        python -m spacy train configs/joint.cfg --output training/distilled-sm
        --components.transformer.model.name sentence-transformers/all-MiniLM-L6-v2
        --components.transformer.model.adapter_rank 0
        --corpora.train.corpora.taught_news.share 220 --corpora.train.corpora.taught_posts.share 36
        --corpora.train.corpora.news.share 68 --corpora.train.corpora.outlets.share 0
        --corpora.train.corpora.memes.share 18 --corpora.train.corpora.examples.share 9
        --corpora.train.corpora.posts.share 0 --corpora.train.corpora.articles.share 0
        --training.optimizer.learn_rate 0.0002
        --training.max_steps 4500 --training.eval_frequency 4500 --corpora.dev.limit 2
        --components.transformer.model.device ${vars.device}
      - >-
        python scripts/fit.py training/distilled-sm/model-last corpus training/distilled-sm/model
        --encoding int8 --no-decoding
    deps: [configs/joint.cfg, corpus/taught-news.spacy]
    outputs: [training/distilled-sm/model]

  - name: finish-trf
    help: "Go on training trf, with the model-labelled posts and passages"
    script:
      - >-
        python -m spacy train configs/posts.cfg --output training/trf
        --paths.source training/distilled-trf/model
    deps: [configs/posts.cfg, training/distilled-trf/model]
    outputs: [training/trf/model-last]

  - name: finish-sm
    help: "Go on training sm, with the model-labelled posts and passages"
    script:
      - >-
        python -m spacy train configs/posts.cfg --output training/sm
        --paths.source training/distilled-sm/model --training.optimizer.learn_rate 0.0001
    deps: [configs/posts.cfg, training/distilled-sm/model]
    outputs: [training/sm/model-last]

  - name: fit-trf
    help: "Average trf with where that stage began, fit it, and store it in the package, as an adapter"
    script:
      - >-
        python scripts/fit.py training/trf/model-last corpus en_propaganda_trf/trf
        --average-with training/distilled-trf/model --encoding adapter
    deps: [training/trf/model-last, assets/probes/neutral.jsonl]
    outputs: &trf [en_propaganda_trf/trf/transformer, en_propaganda_trf/trf/propaganda_spancat]

  - name: fit-sm
    help: "The same for sm, stored as int8"
    script:
      - >-
        python scripts/fit.py training/sm/model-last corpus en_propaganda_trf/sm
        --average-with training/distilled-sm/model --encoding int8
    deps: [training/sm/model-last, assets/probes/neutral.jsonl]
    outputs: &sm [en_propaganda_trf/sm/transformer, en_propaganda_trf/sm/propaganda_spancat]

  - name: evaluate-trf
    help: "Measure trf on the reporting splits and the probes"
    script:
      - "python scripts/evaluate.py trf corpus metrics/trf.json"
    deps: *trf
    outputs: [metrics/trf.json]

  - name: evaluate-sm
    help: "Measure sm on the reporting splits and the probes"
    script:
      - "python scripts/evaluate.py sm corpus metrics/sm.json"
    deps: *sm
    outputs: [metrics/sm.json]

  - name: publish
    help: "Write the figures into meta.json, docs/results.md and its plot"
    script:
      - "python scripts/publish.py metrics docs"
    no_skip: true

  # scripts/paper.py skips the stages that it has finished.
  - name: train-single
    help: "Kaczyński and Przybyła: memes only"
    script:
      - >-
        python scripts/paper.py configs/papers/single.cfg
        --budget ${vars.budget} --device ${vars.device}
    no_skip: true

  - name: train-sequential-ptc
    help: "Kaczyński and Przybyła: PTC, then memes"
    script:
      - >-
        python scripts/paper.py configs/papers/sequential.cfg --first configs/papers/ptc.cfg
        --budget ${vars.budget} --device ${vars.device}
    no_skip: true

  - name: train-sequential-credibility
    help: "Kaczyński and Przybyła: credibility, then memes"
    script:
      - >-
        python scripts/paper.py configs/papers/sequential.cfg
        --first configs/papers/credibility.cfg
        --budget ${vars.budget} --device ${vars.device}
    no_skip: true

  - name: train-parallel-ptc
    help: "Kaczyński and Przybyła: PTC and memes in each batch"
    script:
      - >-
        python scripts/paper.py configs/papers/parallel-ptc.cfg
        --budget ${vars.budget} --device ${vars.device}
    no_skip: true

  - name: train-parallel-credibility
    help: "Kaczyński and Przybyła: credibility and memes in each batch"
    script:
      - >-
        python scripts/paper.py configs/papers/parallel-credibility.cfg
        --budget ${vars.budget} --device ${vars.device}
    no_skip: true

  - name: train-fragments
    help: "Jiang, Gârbacea and Mei: one classifier on the unbalanced fragments"
    script:
      - >-
        python scripts/paper.py configs/papers/fragments.cfg --folds ${vars.folds}
        --budget ${vars.budget} --device ${vars.device}
    no_skip: true

  - name: train-bagging
    help: "Jiang, Gârbacea and Mei: nine classifiers on balanced samples, which vote"
    script:
      - >-
        python scripts/paper.py configs/papers/bagging.cfg --members 9 --folds ${vars.folds}
        --budget ${vars.budget} --device ${vars.device}
    no_skip: true

  - name: papers-page
    help: "Write the saved figures of those systems into docs/papers.md and its plot"
    script:
      - "python scripts/papers_page.py metrics/papers docs/papers.md"
    no_skip: true

  - name: smoke-trunk
    help: "Make a tiny random trunk"
    script:
      - "python scripts/tiny_trunk.py assets/sample smoke/trunk"

  - name: smoke-convert
    help: "Convert the model-labelled sample"
    script:
      - "python scripts/convert.py assets/sample smoke/corpus"

  - name: smoke-train
    help: "Train on the sample"
    script:
      - >-
        python -m spacy train configs/joint.cfg --output smoke/joint --paths.corpus smoke/corpus
        --components.transformer.model.name smoke/trunk
        --training.optimizer.learn_rate 0.005 --training.optimizer.head_learn_rate 0.005
        --training.max_steps 100 --training.eval_frequency 50

  - name: smoke-fit
    help: "Fit the tiny pipeline"
    script:
      - "python scripts/fit.py smoke/joint/model-last smoke/corpus smoke/model"

  - name: smoke-evaluate
    help: "Measure the tiny pipeline"
    script:
      - "python scripts/evaluate.py smoke/model smoke/corpus smoke/metrics.json --write-meta"

  - name: smoke-package
    help: "Package the tiny pipeline"
    script:
      - "python scripts/package.py smoke/model ${vars.name} smoke/packages"
