"""python -m grainstone"""

from .cli import main

raise SystemExit(main())
