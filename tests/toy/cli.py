"""The toy's one flag."""

from foxapple.cli.command import GameCli, Option

CLI = GameCli(flags=[Option("--low")], examples={"play": ["play toy --low"]})
