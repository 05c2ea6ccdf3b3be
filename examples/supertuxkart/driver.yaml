# SPDX-License-Identifier: GPL-3.0-or-later
# The stock expert, which already plans skids, taps nitro and fires items, with two changes.
kartwit: 1
extends: expert.yaml

params:
  alertness: 1   # it sees every banana

actions:
  # It is quicker than the field, so a risky branch is never worth the gamble.
  take_shortcut: {nodes: {behind: 0, far behind: 0}}
