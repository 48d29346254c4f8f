"""The ids, links and saved games of puzzle programs. Saved games bring the player's progress.

- skycage's own page: `share_link`.
- Simon Tatham's Keen and Towers: `tatham` with `keen_id`, `tatham_link` and `tatham_save`.
- puzz.link: `puzzlink` for links and `pzprv3` for files.
- Penpa+: `penpa` reads and `penpa_writer` writes, both through `penpa_link`.
- Gauguin: `gauguin`, which `foreign_json` calls.

`deflated` unpacks the links that are compressed.
"""
