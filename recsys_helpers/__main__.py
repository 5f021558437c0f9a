from recsys_helpers.tools.cli import main

main()
