use super::cache::Cache;
use super::entry::Entry;
use crate::rules::Size;

#[test]
fn an_entry_comes_back_for_its_own_key_until_the_cache_is_cleared() {
    let cache = Cache::new(0).unwrap();
    Entry::new(0.25, -3.0, 12.0, [(0, 1.0), (81, 3.5)].into_iter()).store(&cache, 7, Size::NINE);
    let entry = Entry::recall(&cache, 7, Size::NINE).unwrap();
    assert_eq!((entry.win_and_lead(), entry.logit(0), entry.logit(81)), ([0.25, -3.0], -2.5, 0.0));
    assert_eq!(entry.spread(), 12.0);
    assert!(Entry::recall(&cache, 8, Size::NINE).is_none());
    cache.clear();
    assert!(Entry::recall(&cache, 7, Size::NINE).is_none());
}
