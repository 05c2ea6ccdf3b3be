# SPDX-License-Identifier: GPL-3.0-or-later
kartwit: 1
extends: expert.yaml
params:
  alertness: 1
