title: spacy-nominals
description: >-
  Trains, evaluates and packages adjdep and ncbracket from assets/, adapts them to a domain, and makes the assets from
  corpora. Needs the [train] extra. docs/training.md explains the workflows.

vars:
  version: "0.1.0"
  # For the adapt-* workflows. Override one with, for example, --vars.ja_labels my-sheet.csv
  ja_labels: assets/ja/racing-train.tsv
  ja_test: assets/ja/racing-test.tsv
  ja_text: examples/reviews.txt
  en_labels: assets/en/domain/sailing-train.tsv
  en_test: assets/en/domain/sailing-test.tsv
  en_memory: examples/memory.tmx
  en_text: examples/report.txt
  # For tune-transformer.
  component: ncbracket
  tune_labels: assets/en/domain/sailing-train.tsv
  tune_dev: assets/en/domain/sailing-test.tsv
  # For the extract workflow.
  corpora: corpora

directories: [training, metrics, packages]

assets:
  - dest: assets/ja/adjectives.tsv
    checksum: "3ba3886677fd81330029b03b1ae9cfe3"
  - dest: assets/ja/mined.tsv
    checksum: "65c70fa470fd33b4ebc8e0eb13cf0987"
  - dest: assets/ja/nouns.tsv
    checksum: "71374639c42183fb4919eed03b7ccde6"
  - dest: assets/ja/racing-test.tsv
    checksum: "d5527c3c1b288af507e2e94d828eb75e"
  - dest: assets/ja/racing-train.tsv
    checksum: "89e174ee2335a3f5fff68a85604ade35"
  - dest: assets/ja/test-everyday.tsv
    checksum: "67786b3b52995671b9a80d047caf72f2"
  - dest: assets/ja/test-treebanks.tsv
    checksum: "d032e5b3e4edba3f1ea7a4ce693a8e57"
  - dest: assets/ja/treebanks.tsv
    checksum: "af630ef17e083701805983f00750e005"
  - dest: assets/ja/written-balanced.tsv
    checksum: "a9d93c21e57a6b633ca65a2d74e7b273"
  - dest: assets/ja/written-natural.tsv
    checksum: "52c2b7d9ae86f775d227b01811358e2b"
  - dest: assets/ja/pairs.tsv.xz
    checksum: "485849cd26ce2283836fd2b530e498b6"
  - dest: assets/ja/unlabelled.tsv.xz
    checksum: "8e4470bbb0c3fc697dd2ab22e7a2c167"
  - dest: assets/ja/vectors.zip
    checksum: "478477df784a209d78334c4524858c21"
  - dest: assets/en/pairs.tsv.xz
    checksum: "f131197f03810f434e125309a92d5528"
  - dest: assets/en/teacher.tsv.xz
    checksum: "20928bb4617f3a8a7557e136d728b41c"
  - dest: assets/en/words.tsv.xz
    checksum: "c0822b279369b9b292d4c7e36df0df4e"
  - dest: assets/en/blind
    checksum: "e222193a9bb630b4333e34a5e1360af6"
  - dest: assets/en/labelled
    checksum: "c3656080d314c933c9e3705294309296"
  - dest: assets/en/treebank
    checksum: "7d2a8cd1c78b85dd98cccc4e7fb0b6b4"
  - dest: assets/en/domain
    checksum: "66119f26fa7c2de7b0ee8e8ee1cf9792"
  - dest: assets/en/crosslingual/aligned
    checksum: "83a8948f241964b8789a4779c10f28fe"
  - dest: assets/en/crosslingual/test.tsv
    checksum: "8e17e5f87c7c32d872d2dc2d9b9e81e7"
  - dest: assets/en/crosslingual/training.tsv
    checksum: "d2ab9a017601b939d3917b4fe88de1d2"
  - dest: assets/en/crosslingual/trust.tsv
    checksum: "64f90ad9f47bdecc23dc6e509fa68845"
  - dest: assets/en/crosslingual/tuning.tsv
    checksum: "3b228de2fdcf2f87d6f982718dd8acbe"

workflows:
  all:
    - verify
    - train-adjdep
    - accumulate
    - train-ncbracket
    - evaluate
    - package
  adapt-adjdep: [learn-adjdep, compare-adjdep]
  adapt-adjdep-raw: [bootstrap-adjdep, compare-adjdep]
  adapt-ncbracket: [learn-ncbracket]
  adapt-ncbracket-memory: [learn-memory]
  extract: [extract-ja, train-tagger, align, extract-en, trust, pin]

# A step with no outputs always runs. The training steps declare none, because they depend on all of the source too.
commands:
  - name: verify
    help: Check the assets against their checksums.
    script:
      - python -m spacy_nominals.project verify

  - name: train-adjdep
    help: Train the Japanese decision list.
    script:
      - python -m spacy_adjdep train --assets assets/ja -o training/adjdep.zip
      - python -m spacy_nominals.project compare training/adjdep.zip spacy_adjdep/data/model.zip

  - name: accumulate
    help: Pool the aligned compounds into the cross-lingual table.
    script:
      - >-
        python -m spacy_ncbracket table accumulate assets/en/crosslingual/aligned
        --trust assets/en/crosslingual/trust.tsv -o training/table.zip
      - python -m spacy_nominals.project compare training/table.zip spacy_ncbracket/data/table.zip

  - name: train-ncbracket
    help: Train the English ranker.
    deps: [training/table.zip]
    script:
      - python -m spacy_ncbracket train --assets assets/en --table training/table.zip -o training/ranker.zip
      - python -m spacy_nominals.project compare training/ranker.zip spacy_ncbracket/data/ranker.zip

  - name: evaluate
    help: Score the trained models on the held-out word tuples, into metrics/.
    deps: [training/adjdep.zip, training/table.zip, training/ranker.zip]
    script:
      - python -m spacy_adjdep evaluate assets/ja/test-treebanks.tsv --model training/adjdep.zip -o metrics/adjdep.md
      - python -m spacy_ncbracket report --model training/ranker.zip --table training/table.zip -o metrics/ncbracket.md

  - name: package
    help: Build ja_adjdep and en_ncbracket, which spacy.load opens once installed, into packages/.
    deps: [training/adjdep.zip, training/table.zip, training/ranker.zip]
    script:
      - python -m spacy assemble configs/adjdep.cfg training/adjdep --paths.model training/adjdep.zip
      - >-
        python -m spacy assemble configs/ncbracket.cfg training/ncbracket
        --paths.model training/ranker.zip --paths.table training/table.zip
      # spaCy's own build step would download its tools.
      - python -m spacy package training/adjdep packages --name adjdep --version ${vars.version} --build none --force
      - python -m spacy package training/ncbracket packages --name ncbracket --version ${vars.version} --build none --force
      - python -m build --wheel --no-isolation --outdir packages packages/ja_adjdep-${vars.version}
      - python -m build --wheel --no-isolation --outdir packages packages/en_ncbracket-${vars.version}

  - name: ship
    help: Make the trained models the ones that the packages ship.
    deps: [training/adjdep.zip, training/table.zip, training/ranker.zip]
    script:
      - python -m spacy_nominals.project copy training/adjdep.zip spacy_adjdep/data/model.zip
      - python -m spacy_nominals.project copy training/table.zip spacy_ncbracket/data/table.zip
      - python -m spacy_nominals.project copy training/ranker.zip spacy_ncbracket/data/ranker.zip

  - name: papers
    help: Repeat the two papers' experiments, with the plots of the docs.
    script:
      - python -m spacy_adjdep report --figures docs/img -o metrics/paper-japanese.md
      - >-
        python -m spacy_ncbracket table evaluate assets/en/crosslingual/test.tsv --human assets/en/treebank
        --labels assets/en/crosslingual/training.tsv --labels assets/en/crosslingual/tuning.tsv
        --labels assets/en/labelled --sample assets/en/crosslingual/tuning.tsv
        --ranker spacy_ncbracket/data/ranker.zip
        --plot docs/img/crosslingual-languages.png -o metrics/paper-english.md

  - name: ablate
    help: Measure what each source of knowledge is worth.
    script:
      - python -m spacy_adjdep report --ablation -o metrics/ablation-japanese.md
      - python -m spacy_ncbracket ablate -o metrics/ablation-english.md

  - name: suggest-adjdep
    help: List the phrases of ja_text that are most worth labelling.
    script:
      - python -m spacy_adjdep suggest "${vars.ja_text}" -o training/adjdep-sheet.csv

  - name: suggest-ncbracket
    help: List the compounds of en_text that are most worth labelling.
    script:
      - python -m spacy_ncbracket suggest "${vars.en_text}" -o training/ncbracket-sheet.csv

  - name: learn-adjdep
    help: Train on top of the shipped data with ja_labels, a sheet or a CoNLL-U treebank.
    script:
      - python -m spacy_adjdep train --labels "${vars.ja_labels}" -o training/my-adjdep.zip

  - name: bootstrap-adjdep
    help: Train on top of the shipped data with the raw text in ja_text.
    script:
      - python -m spacy_adjdep train --raw "${vars.ja_text}" -o training/my-adjdep.zip

  - name: compare-adjdep
    help: Show accuracy on ja_test before and after.
    deps: [training/my-adjdep.zip]
    script:
      - python -m spacy_adjdep evaluate "${vars.ja_test}" --model training/my-adjdep.zip

  - name: learn-ncbracket
    help: Train on top of the shipped ranker with en_labels, and show accuracy on en_test before and after.
    script:
      - python -m spacy_ncbracket train --labels "${vars.en_labels}" -o training/my-ranker.zip
      - python -m spacy_ncbracket evaluate "${vars.en_test}" --model training/my-ranker.zip

  - name: learn-memory
    help: Add the translations in en_memory to the shipped table, and show accuracy on en_test before and after.
    script:
      - python -m spacy_ncbracket table build "${vars.en_memory}" --with-shipped -o training/my-table.zip
      - python -m spacy_ncbracket evaluate "${vars.en_test}" --table training/my-table.zip

  - name: tune-transformer
    help: Fine-tune the transformer of `component` on tune_labels, choosing by tune_dev. Needs the [transformers] extra.
    script:
      - python -m spacy_${vars.component} convert "${vars.tune_labels}" -o training/tune-train.spacy
      - python -m spacy_${vars.component} convert "${vars.tune_dev}" -o training/tune-dev.spacy
      - >-
        python -m spacy train configs/${vars.component}-transformer.cfg -o training/my-transformer
        --paths.train training/tune-train.spacy --paths.dev training/tune-dev.spacy

  - name: extract-ja
    help: Mine the Japanese corpora for phrases and counts, and cut down ja_ginza's word vectors.
    script:
      - >-
        python -m spacy_adjdep extract "${vars.corpora}/ja/running-text.txt.xz"
        "${vars.corpora}/ja/unlabelled-matches.txt.xz" --assets assets/ja
      - python -m spacy_adjdep vectors ja_ginza --assets assets/ja

  - name: train-tagger
    help: Train the shipped English tagger. Needs en_core_web_sm and en_core_web_lg.
    script:
      - >-
        python -m spacy_ncbracket tagger train "${vars.corpora}/en/ewt-train.conllu.xz" "${vars.corpora}/parallel"
        --terms cpv --terms esco --terms eurovoc --terms nace --terms cn2023 --terms osm-presets --terms ding
        -o spacy_ncbracket/data/tagger.zip

  - name: align
    help: Find and align the compounds of the parallel corpora.
    script:
      - >-
        python -m spacy_ncbracket table align "${vars.corpora}/parallel" -o assets/en/crosslingual/aligned
        --new-lexicon spacy_ncbracket/data/lexicon.zip

  - name: extract-en
    help: Count English words and pairs, and read the treebank compounds. Needs en_core_web_sm, _lg and _trf.
    script:
      - python -m spacy_ncbracket extract "${vars.corpora}" --peer en_core_web_sm --peer en_core_web_trf

  - name: trust
    help: Learn how far each language and layout can be trusted.
    script:
      - >-
        python -m spacy_ncbracket table trust assets/en/crosslingual/aligned
        --labels assets/en/crosslingual/training.tsv --labels assets/en/crosslingual/tuning.tsv
        --labels assets/en/labelled --held-out assets/en/crosslingual/test.tsv --held-out assets/en/treebank
        -o assets/en/crosslingual/trust.tsv

  - name: evaluate-text
    help: Measure from the held-out sentences, beside the parsers. Needs ja_ginza, ja_core_news_trf and en_core_web_sm.
    script:
      - >-
        python -m spacy_adjdep compare "${vars.corpora}/ja/gold-dev.jsonl" --parser ja_ginza --parser ja_core_news_trf
        --cache training/parsed -o metrics/text-japanese.md
      - python -m spacy_ncbracket report-text "${vars.corpora}" -o metrics/text-english.md
      - >-
        python -m spacy_ncbracket tagger evaluate "${vars.corpora}/en/ewt-dev.conllu.xz" --host en_core_web_sm
        --phrases "${vars.corpora}/en/gold-dev.jsonl.xz" -o metrics/tagger.md

  - name: pin
    help: Write the assets' checksums into this file, after you have changed them.
    script:
      - python -m spacy_nominals.project pin
