name: talon
description: One-time document links through a Telegram bot, on one VPS
main: infra/index.ts
runtime:
  name: nodejs
  options:
    # Node runs the sources as they are.
    typescript: false
