-- A game's mode is now ranked, practice, daily or shared.
UPDATE games SET mode = CASE WHEN daily IS NULL THEN 'ranked' ELSE 'daily' END WHERE mode = 'solo';
