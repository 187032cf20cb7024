-- Of history.sql's matches, ten are being played and ten wait for an opponent.
UPDATE battleship_match SET status = 'playing', ending = '', winner = NULL, ended_at = NULL, turn = 0
WHERE id <= 10;

UPDATE battleship_match
SET status = 'waiting', ending = '', winner = NULL, ended_at = NULL, started_ms = NULL
WHERE id BETWEEN 11 AND 20;

DELETE FROM battleship_seat WHERE match_id BETWEEN 11 AND 20 AND number = 1;
