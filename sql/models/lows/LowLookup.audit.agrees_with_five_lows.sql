-- Each row of FiveLows is found under its key, with its strength.
select FiveCards
from FiveLows
anti join LowLookup
    on FiveLows.RankKey = LowLookup.RankKey and FiveLows.AceToFiveStrength = LowLookup.Strength
