-- PlayedProblems: one row per hand that was set aside.
select
    HandKey,
    File,
    Line,
    coalesce(HandId, nullif(regexp_extract(Number, '-([A-Z]*[0-9]{1,22})$', 1), '')) as HandId,
    Problem
from JudgedHands
inner join KeptTexts using (TextIndex)
where Problem is not null
order by TextIndex
