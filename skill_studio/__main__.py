import sys

from skill_studio.cli.main import main

sys.exit(main())
