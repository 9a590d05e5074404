-- Each of Five's N rows is found under its key, with its results.
select FiveCards
from Five
anti join RankLookup
    on Five.RankKey = RankLookup.RankKey and Five.Strength = RankLookup.Strength
where Type = 'N'
