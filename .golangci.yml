version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    # The layers of docs/architecture.md. A new package is denied until it is listed here.
    depguard:
      rules:
        engine:
          list-mode: lax
          files: ["${base-path}/engine/**"]
          deny:
            - { pkg: example.com/uttt/, desc: "the engine stands alone" }
          allow:
            - example.com/uttt/engine
        templates:
          list-mode: lax
          files: ["${base-path}/templates/**", "${base-path}/static/**", "!$test"]
          deny:
            - { pkg: example.com/uttt/web, desc: "imports run down the layers" }
        pure:
          list-mode: lax
          files: ["**/internal/refusal/**", "**/internal/lesson/**", "**/internal/paste/**", "**/internal/rating/**", "**/internal/pairing/**", "**/internal/name/**", "**/internal/study/**", "**/internal/throttle/**", "!$test"]
          deny:
            - { pkg: example.com/uttt/web, desc: "imports run down the layers" }
            - { pkg: net/http, desc: "HTTP belongs to the doors" }
            - { pkg: example.com/uttt/templates, desc: "words and markup belong to drawing" }
            - { pkg: example.com/uttt/static, desc: "assets belong to drawing" }
          allow:
            - example.com/uttt/web/internal/refusal
            - example.com/uttt/web/internal/study
        machinery:
          list-mode: lax
          files: ["**/internal/store/**", "**/internal/live/**", "**/internal/workers/**", "!$test"]
          deny:
            - { pkg: example.com/uttt/web, desc: "imports run down the layers" }
            - { pkg: net/http, desc: "HTTP belongs to the doors" }
            - { pkg: example.com/uttt/templates, desc: "words and markup belong to drawing" }
            - { pkg: example.com/uttt/static, desc: "assets belong to drawing" }
          allow:
            - example.com/uttt/web/internal/refusal
            - example.com/uttt/web/internal/lesson
            - example.com/uttt/web/internal/paste
            - example.com/uttt/web/internal/name
            - example.com/uttt/web/internal/pairing
            - example.com/uttt/web/internal/rating
            - example.com/uttt/web/internal/study
            - example.com/uttt/web/internal/store
            - example.com/uttt/web/internal/live
            - example.com/uttt/web/internal/workers
        use-cases:
          list-mode: lax
          files: ["**/internal/play/**", "**/internal/coach/**", "**/internal/account/**", "**/internal/lobby/**", "**/internal/standing/**", "**/internal/room/**", "**/internal/explorer/**", "!$test"]
          deny:
            - { pkg: example.com/uttt/web, desc: "imports run down the layers" }
            - { pkg: net/http, desc: "HTTP belongs to the doors" }
            - { pkg: example.com/uttt/templates, desc: "words and markup belong to drawing" }
            - { pkg: example.com/uttt/static, desc: "assets belong to drawing" }
          allow:
            - example.com/uttt/web/internal/refusal
            - example.com/uttt/web/internal/lesson
            - example.com/uttt/web/internal/paste
            - example.com/uttt/web/internal/name
            - example.com/uttt/web/internal/pairing
            - example.com/uttt/web/internal/rating
            - example.com/uttt/web/internal/study
            - example.com/uttt/web/internal/throttle
            - example.com/uttt/web/internal/store
            - example.com/uttt/web/internal/live
            - example.com/uttt/web/internal/workers
            - example.com/uttt/web/internal/play
            - example.com/uttt/web/internal/coach
            - example.com/uttt/web/internal/account
            - example.com/uttt/web/internal/explorer
            - example.com/uttt/web/internal/lobby
            - example.com/uttt/web/internal/room
            - example.com/uttt/web/internal/standing
        drawing:
          list-mode: lax
          files: ["**/internal/view/**", "**/internal/picture/**", "!$test"]
          deny:
            - { pkg: example.com/uttt/web, desc: "imports run down the layers" }
            - { pkg: net/http, desc: "HTTP belongs to the doors" }
          allow:
            - example.com/uttt/web/internal/refusal
            - example.com/uttt/web/internal/lesson
            - example.com/uttt/web/internal/paste
            - example.com/uttt/web/internal/name
            - example.com/uttt/web/internal/pairing
            - example.com/uttt/web/internal/rating
            - example.com/uttt/web/internal/study
            - example.com/uttt/web/internal/store
            - example.com/uttt/web/internal/live
            - example.com/uttt/web/internal/workers
            - example.com/uttt/web/internal/play
            - example.com/uttt/web/internal/coach
            - example.com/uttt/web/internal/account
            - example.com/uttt/web/internal/explorer
            - example.com/uttt/web/internal/lobby
            - example.com/uttt/web/internal/room
            - example.com/uttt/web/internal/standing
        sql:
          list-mode: lax
          files: ["$all", "!**/internal/store/**", "!**/internal/pgtest/**", "!**/internal/cmd/load/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: "SQL belongs to the store" }
            - { pkg: github.com/jackc/pgx, desc: "SQL belongs to the store" }
            - { pkg: modernc.org/sqlite, desc: "SQL belongs to the store" }
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets:
      - std-error-handling
formatters:
  enable:
    - gofmt
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
