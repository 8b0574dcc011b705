use std::io::Write;

use super::Model;
use super::random::Recipe;

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

/// `REPIN=1` writes them anew.
#[test]
fn the_fixtures_are_what_their_recipes_give() {
    for (name, recipe) in [("small", Recipe::SMALL), ("human", Recipe::HUMAN)] {
        let path = format!("tests/fixtures/katago-{name}.bin.gz");
        if std::env::var_os("REPIN").is_some() {
            std::fs::write(&path, packed(&recipe.write())).unwrap();
        }
        let model = Model::load(path.as_ref()).unwrap();
        assert_eq!(model.checksum, Model::read(&recipe.write()[..]).unwrap().checksum);
        assert_eq!(model.is_human, recipe.is_human);
    }
}
