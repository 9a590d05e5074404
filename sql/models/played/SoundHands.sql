-- SoundHands: one row per hand whose text is kept and has no problem.
select *
from JudgedHands
semi join KeptTexts using (TextIndex)
where IsSound
