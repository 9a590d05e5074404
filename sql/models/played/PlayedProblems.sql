-- PlayedProblems: one row per hand that was set aside.
select
    HandKey,
    File,
    Line,
    coalesce(
        HandId, if(Site is null, null, nullif(regexp_extract(Header, '[A-Z]*[0-9]{5,}'), ''))
    ) as HandId,
    Problem
from JudgedHands
semi join KeptTexts using (TextIndex)
where Problem is not null
order by TextIndex
