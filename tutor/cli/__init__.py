"""The `truco-tutor` command."""

from tutor.cli.commands import main as main
