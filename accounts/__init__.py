"""The player: name, rating points and their ledger, blocks, sanctions and notices."""
