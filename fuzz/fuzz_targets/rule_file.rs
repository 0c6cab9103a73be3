#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for start in [
        "",
        "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:",
        "@TABLE\nn_states:4\nneighborhood:vonNeumann\nsymmetries:permute\nvar a={0,1,2}\n",
        "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=",
    ] {
        quadlife_fuzz::read_after(&format!("x = 2, y = 1, rule = F\n2A!\n@RULE F\n{start}"), data);
    }
});
