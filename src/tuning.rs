use std::sync::LazyLock;
static T: LazyLock<[f32; 64]> = LazyLock::new(|| { let mut t = [f32::NAN; 64];
  for kv in std::env::var("TUNE").unwrap_or_default().split(',') { if let Some((k, v)) = kv.split_once('=') { t[k.parse::<usize>().unwrap()] = v.parse().unwrap(); } } t });
#[inline(always)] pub fn tune(i: usize, d: f32) -> f32 { if T[i].is_nan() { d } else { T[i] } }
