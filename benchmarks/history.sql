-- Ranked players, and ten finished matches for each, with their seats and ledger rows.
-- The fleets and shots are left empty, since no list reads them.
INSERT INTO accounts_user (
    username, name_key, shape_key, password, email, is_superuser, is_active, is_staff, is_sample,
    date_joined, session_epoch, rating_value, deviation, volatility, points, rated_matches, wins,
    losses, standing)
SELECT name, name, name, '!', '', false, true, false, false, now(), 0, points, 80, 0.06, points,
    20, 10, 10, points + 4001
FROM (
    -- Letters that are their own name key, and points in a bell curve.
    SELECT 'p' || translate(n::text, '0123456789', 'abcdefghjk') AS name,
        (600 + 600 * (random() + random() + random()))::int AS points
    FROM generate_series(1, %(players)s) AS n) AS drawn;

INSERT INTO trencadis_score (user_id, points, stars, levels)
SELECT id, (points - 500) * 10, 60, 25 FROM accounts_user;

INSERT INTO chat_room (is_public, version) VALUES (false, 0);

INSERT INTO battleship_match (
    code, room_id, mode, turn_seconds, min_points, max_points, casual, private, origin, computer,
    series, version, turn_version, status, capped, first, started_ms, turn_began_ms, shots, lapses,
    ending, cause, winner, rematch_code, created_at, ended_at)
SELECT lpad(n::text, 10, '0'), 1, 'classic', 30, 0, 4000, false, false, 'form', '', '[]', 99, 99,
    'over', false, 0, 0, 0, '', '/', 'sunk', '', 0, '', now(), now()
FROM generate_series(1, 10 * %(players)s) AS n;

INSERT INTO battleship_seat (
    match_id, number, user_id, active, fleet, unplaced_since_ms, connected, presence_since_ms,
    missed_for_ms, won, shots, hits, points_change)
SELECT id, number, mod(id + 7 * number, %(players)s) + 1, false, '', 0, false, 0, 0, number = 0,
    50, 17, 10 - 20 * number
FROM battleship_match, generate_series(0, 1) AS number;

INSERT INTO accounts_ledgerrow (
    user_id, opponent_id, match_code, kind, won, rating_before, deviation_before,
    volatility_before, rating_after, deviation_after, volatility_after, created_at)
SELECT user_id, mod(match_id + 7 * (1 - number), %(players)s) + 1, lpad(match_id::text, 10, '0'),
    'result', won, 1500, 80, 0.06, 1500 + points_change, 80, 0.06, now()
FROM battleship_seat;
