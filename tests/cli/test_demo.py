def test_the_demo_classifies_and_explains_and_writes_nothing(cli, tmp_path):
    code, out, err = cli("demo")
    assert code == 0
    assert "model-written" in err
    assert out.index("\npraise ") < out.index("\ncomplaint ") < out.index("contribution")
    assert not list(tmp_path.iterdir())
