"""Teachers' invitations and passwords, on both databases."""

import pytest

from tests.support.classroom import PASSWORD, stored_text
from tutor.classroom.accounts import service as invitations
from tutor.classroom.accounts import service as passwords
from tutor.classroom.accounts.service import find_account, sign_in_teacher
from tutor.text.messages import RefusedError


def test_an_invitation_works_once_and_not_for_ever(school, clock):
    first = invitations.first_invitation(school)
    with pytest.raises(RefusedError, match="from 8 to 200"):
        invitations.register(school, first, "Marta", "short")
    invitations.register(school, first, "Marta", PASSWORD)
    assert invitations.first_invitation(school) is None
    invited, unused = invitations.new_invitation(school), invitations.new_invitation(school)
    with pytest.raises(RefusedError, match="is taken"):
        invitations.register(school, invited, " MARTA", PASSWORD)
    invitations.register(school, invited, "Hugo", PASSWORD)
    for spent in (first, invited, "", "first", "first-ñ", unused[:-1], f"0{unused}"):
        with pytest.raises(RefusedError, match="has been used"):
            invitations.register(school, spent, "Other", PASSWORD)
    assert invitations.is_invitation(school, unused)
    clock.wait(7 * 24 * 60)
    assert not invitations.is_invitation(school, unused)


def test_a_password_is_hashed_and_changing_it_signs_out(school):
    key = invitations.register(school, invitations.first_invitation(school), "Marta", "contraseña")
    token = sign_in_teacher(school, key, own_device=True)
    assert "$argon2id$" in stored_text(school)
    assert "contrase" not in stored_text(school) and token not in stored_text(school)
    assert passwords.check_password(school, "marta ", "contrasen\u0303a") == key
    assert passwords.check_password(school, "marta", "Contraseña") is None
    assert passwords.check_password(school, "nobody", "contraseña") is None
    passwords.set_password(school, key, PASSWORD)
    assert find_account(school, token) is None
    assert passwords.check_password(school, "marta", PASSWORD) == key


def test_the_first_link_ends_when_anyone_registers(school):
    first = invitations.first_invitation(school)
    invitations.register(school, invitations.new_invitation(school), "Marta", PASSWORD)
    assert (invitations.is_invitation(school, first), invitations.first_invitation(school)) == (
        False,
        None,
    )
