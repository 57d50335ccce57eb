//! The marks that `tune --apply` leaves in a profile.

use crate::brain::Profile;
use crate::input::{Applied, AppliedVerdicts};

#[test]
fn an_unchanged_gene_is_marked_as_kept_and_its_earlier_mark_still_reads() {
    let folder = tempfile::tempdir().unwrap();
    let (path, profile) = (folder.path().join("tuned.yaml"), Profile::default());
    let apply_over = |old: &str| {
        std::fs::write(&path, old).unwrap();
        let applied =
            Applied { path: &path, bases: &[None], profile: &profile, genes: &["sight.fov".into()], set: &[] };
        applied.text(&AppliedVerdicts { digest: "digest".into(), missed: Vec::new() })
    };
    let text = apply_over("").unwrap();
    assert_eq!(text.lines().next(), Some("sight.fov: 90  # tuned and kept at 90"));
    for marked in [text.clone(), text.replace("and kept at 90", "from 90 to 90")] {
        assert_eq!(apply_over(&marked).unwrap(), text);
        assert!(apply_over(&marked.replace("fov: 90", "fov: 80")).unwrap_err().message.contains("by hand"));
    }
}
